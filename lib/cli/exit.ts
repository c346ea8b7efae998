import { SetupError } from '@/lib/platform/setup-error';

/** Every command's exit codes. As with `diff` and `grep`, trouble never passes for a finding. */
export const EXIT = { ok: 0, findings: 1, notDone: 2, several: 3 } as const;

const PARENT_POLL_MS = 100;
const FIRST_PARENT = process.ppid;

/** Runs a process's whole life, then exits without waiting for idle connections. */
export async function exitAfter(life: () => Promise<unknown>): Promise<never> {
  try {
    await life();
  } catch (error) {
    console.error(error instanceof SetupError ? error.message : error);
    process.exit(EXIT.notDone);
  }
  process.exit();
}

/** Resolves at the first request to stop. Repeats are ignored: under npm, one Ctrl-C arrives twice. */
export function stopRequested(): Promise<void> {
  // Whoever read our output may be gone, and that must not cut the stop short.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
    // To whoever ran `npm start`, npm is the process. It passes on every signal but `kill -9`.
    if (process.env.npm_lifecycle_event) {
      setInterval(() => process.ppid !== FIRST_PARENT && resolve(), PARENT_POLL_MS).unref();
    }
  });
}
