import { afterAll, vi } from 'vitest';

/** A test engine replaces this. */
const { timeout } = AbortSignal;

// A Vitest worker runs many files, so that it loads each library once. Every file still gets Marra's modules afresh.
afterAll(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
  AbortSignal.timeout = timeout;
  Reflect.deleteProperty(globalThis, Symbol.for('marra.perProcess'));
  vi.resetModules();
});
