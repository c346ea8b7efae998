import { setTimeout as sleep } from 'node:timers/promises';

/** How long a loop rests after an error, so that it does not hammer a database that is down. */
export const REST_AFTER_ERROR_MS = 1_000;

/** A loop's pause between turns, which its stop cuts short. */
export function rest(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => undefined);
}
