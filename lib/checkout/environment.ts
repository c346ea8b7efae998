interface Clock {
  /** Milliseconds on this device. Only differences are used: it may be set to any time at all. */
  now(): number;
  /** Calls back once after a delay. The returned function cancels it. */
  after(delayMs: number, callback: () => void): () => void;
}

/** Shared by the tabs of one browser. Every call may throw, as they do where storage is blocked or full. */
export type KeyValueStorage = Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>;

/** All that the checkout's logic takes from outside, so that it runs in a browser or on a virtual clock. */
export interface Environment {
  fetch(path: string, init: RequestInit): Promise<Response>;
  storage: KeyValueStorage;
  clock: Clock;
  /** In [0, 1), for jitter. */
  random(): number;
  /** An idempotency key that has never been used. */
  newKey(): string;
}
