import { updateTallies } from '@/lib/books/tallies/update';
import type { Engine } from '@/lib/payments/engine';
import { describeError } from '@/lib/platform/log';
import { rest } from './rest';

const TALLY_INTERVAL_MS = 2_000;

/** Keeps the overview's figures current until `signal` fires. */
export async function runTallyLoop({ database, log }: Engine, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await updateTallies(database, signal).catch((error: unknown) =>
      log.error({ error: describeError(error) }, 'could not update the tallies'),
    );
    await rest(TALLY_INTERVAL_MS, signal);
  }
}
