import type { Misbehaviour } from './faults';

/** The longest that a timer can run, which stands for "until released". */
const FOREVER_MS = 2 ** 31 - 1;

/** Waits out a fault, and throws if the sandbox stops meanwhile. */
export async function pause(
  stopped: AbortSignal,
  { ms = FOREVER_MS, released }: Pick<Misbehaviour, 'ms' | 'released'>,
): Promise<void> {
  await new Promise<void>((resolve) => {
    const signals = released ? [stopped, released] : [stopped];
    if (signals.some(({ aborted }) => aborted)) return resolve();
    const timer = setTimeout(finish, ms);
    for (const signal of signals) signal.addEventListener('abort', finish);

    function finish(): void {
      clearTimeout(timer);
      for (const signal of signals) signal.removeEventListener('abort', finish);
      resolve();
    }
  });
  stopped.throwIfAborted();
}
