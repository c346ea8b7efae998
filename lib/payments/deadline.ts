import type { Outcome } from '@/lib/domain/outcome';

/** What a call to a provider has learned when its deadline passes. */
export const TIMED_OUT: Outcome = { kind: 'unknown', reason: 'timeout' };

/** Gives `onTimeout` at the deadline, even if `run` pays its signal no heed. */
export async function withDeadline<Result>(
  timeoutMs: number,
  onTimeout: Result,
  run: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<Result>((resolve) => {
    timer = setTimeout(() => {
      resolve(onTimeout);
      controller.abort();
    }, timeoutMs);
  });
  try {
    return await Promise.race([run(controller.signal), timeout]);
  } finally {
    clearTimeout(timer);
  }
}
