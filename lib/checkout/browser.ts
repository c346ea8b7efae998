import type { Environment } from './environment';

const KEY_BYTES = 16;

export const browser: Environment = {
  fetch: (path, init) => fetch(path, init),
  // Where storage is blocked, even naming `localStorage` throws, so each call names it afresh.
  storage: {
    getItem: (key) => localStorage.getItem(key),
    setItem: (key, value) => localStorage.setItem(key, value),
    removeItem: (key) => localStorage.removeItem(key),
  },
  clock: {
    now: () => Date.now(),
    after(delayMs: number, callback: () => void): () => void {
      const timer = setTimeout(callback, delayMs);
      return () => clearTimeout(timer);
    },
  },
  random: () => Math.random(),
  // `crypto.randomUUID` is missing on plain HTTP, as when a phone opens a sandbox on the local network.
  newKey: () =>
    Array.from(crypto.getRandomValues(new Uint8Array(KEY_BYTES)), (byte) => byte.toString(16).padStart(2, '0')).join(
      '',
    ),
};
