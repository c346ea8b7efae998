import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '@/lib/store/database';
import type { Prisma } from '@/lib/store/generated/client';
import { countTransfers } from './balances';
import { countEvents } from './days';

/** Adds the rows that are numbered above `after`, up to and with `upTo`. */
export type Count = (transaction: Prisma.TransactionClient, after: bigint, upTo: bigint) => Promise<void>;

/** Append-only tables, whose rows draw their numbers from a sequence one at a time. */
const SOURCES = {
  events: { sequence: 'events_id_seq', count: countEvents },
  ledger_transfers: { sequence: 'ledger_transfers_serial_seq', count: countTransfers },
} satisfies Record<string, { sequence: string; count: Count }>;

type Source = keyof typeof SOURCES;

const ROWS_PER_BATCH = 20_000n;
const BATCH_TIMEOUT_MS = 60_000;
/** A charge's commit takes milliseconds. A writer that takes longer, such as an import, is left to a later pass. */
const WRITER_POLLS = { count: 20, gapMs: 25 };
/** With nothing new, the cursor is still stamped this often, to show that a worker is looking. */
const HEARTBEAT_SECONDS = 15;

const HEADS = Object.entries(SOURCES)
  .map(
    ([source, { sequence }]) =>
      `SELECT '${source}' AS source, last_value - (NOT is_called)::int AS head FROM ${sequence}`,
  )
  .join(' UNION ALL ');

const DUE = `
  SELECT source, head, now() AS "readAt" FROM (${HEADS}) heads JOIN tally_cursors USING (source)
  WHERE head > position OR caught_up_at IS NULL OR caught_up_at < now() - interval '${HEARTBEAT_SECONDS} seconds'`;

const WRITERS = `
  SELECT virtualtransaction AS id FROM pg_locks
  WHERE relation = $1::regclass AND mode = 'RowExclusiveLock'
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`;

interface Due {
  source: Source;
  head: string;
  readAt: Date;
}

/**
 * Rows do not commit in the order of their numbers. But a writer locks the table before it draws a number, and until
 * it ends. So once the present writers are gone, every number drawn so far is either visible or never will be.
 */
async function outlastWriters({ pool }: Database, source: Source): Promise<boolean> {
  const writers = async (): Promise<string[]> => (await pool.query(WRITERS, [source])).rows.map(({ id }) => id);
  let awaited = await writers();
  for (let poll = 0; awaited.length > 0 && poll < WRITER_POLLS.count; poll++) {
    await sleep(WRITER_POLLS.gapMs);
    const present = await writers();
    awaited = awaited.filter((id) => present.includes(id));
  }
  return awaited.length === 0;
}

/** The sums and the cursor move in one transaction, so each row is counted once. Says whether there is more to do. */
function countBatch({ prisma }: Database, { source, head, readAt }: Due): Promise<boolean> {
  const work = async (transaction: Prisma.TransactionClient): Promise<boolean> => {
    const [cursor] = await transaction.$queryRaw<{ position: bigint }[]>`
      SELECT position, set_config('jit', 'off', true) FROM tally_cursors WHERE source = ${source} FOR UPDATE SKIP LOCKED`;
    const last = BigInt(head);
    // Another worker has it in hand, or has come further.
    if (!cursor || cursor.position > last) return false;
    const isLast = last - cursor.position <= ROWS_PER_BATCH;
    const position = isLast ? last : cursor.position + ROWS_PER_BATCH;
    if (position > cursor.position) await SOURCES[source].count(transaction, cursor.position, position);
    await transaction.tallyCursor.update({
      where: { source },
      data: { position, ...(isLast && { caughtUpAt: readAt }) },
    });
    return !isLast;
  };
  return prisma.$transaction(work, { timeout: BATCH_TIMEOUT_MS });
}

/** Counts what has been committed since the last time. Any number of workers may call it at once. */
export async function updateTallies(database: Database, stop?: AbortSignal): Promise<void> {
  for (const due of (await database.pool.query<Due>(DUE)).rows) {
    let hasMore = await outlastWriters(database, due.source);
    while (hasMore && !stop?.aborted) hasMore = await countBatch(database, due);
  }
}
