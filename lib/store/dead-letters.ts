import type { Database } from './database';
import type { DeadLetter, Prisma } from './generated/client';
import { insertJobs } from './jobs';
import { type PageOf, pageOf } from './page';

export type { DeadLetter };

/** Where pg-boss puts a copy of a job that has failed its last try, however it failed. */
export const DEAD_QUEUE = 'dead';
const FILE_BATCH = 1_000;
/** Bounds one statement. A larger replay takes several. */
const REPLAY_BATCH = 1_000;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

// The failed job is deleted with its copy, which frees its id for a replay.
const FILE = `
  WITH dead AS (
    DELETE FROM pgboss.job WHERE name = '${DEAD_QUEUE}' AND id = ANY (ARRAY (
      SELECT id FROM pgboss.job WHERE name = '${DEAD_QUEUE}' LIMIT ${FILE_BATCH} FOR UPDATE SKIP LOCKED))
    RETURNING *),
  freed AS (DELETE FROM pgboss.job j USING dead WHERE j.name = dead.source_name AND j.id = dead.source_id)
  INSERT INTO dead_letters (id, queue, data, group_id, merchant_id, payment_id, last_error, attempts, owner, created_at)
  SELECT source_id, source_name, coalesce(data, '{}'), group_id, data ->> 'merchantId', data ->> 'paymentId',
    coalesce(source_output ->> 'message', source_output #>> '{value,message}', 'Unknown'), source_retry_count + 1, $1, $2
  FROM dead
  ON CONFLICT (id) DO UPDATE SET last_error = excluded.last_error, attempts = dead_letters.attempts + excluded.attempts,
    created_at = excluded.created_at, alerted_at = NULL, replayed_at = NULL, dismissed_at = NULL`;

/** PostgreSQL throws on anything else. */
export function isLetterId(text: string): boolean {
  return UUID.test(text);
}

/** Turns one batch of dead jobs into dead letters. One that died before keeps its owner. */
export async function fileDeadLetters({ pool }: Database, owner: string, now: Date): Promise<void> {
  await pool.query(FILE, [owner, now]);
}

/** Every field that is given must match. */
export interface DeadLetterFilter {
  ids?: string[];
  queue?: string;
  merchantId?: string;
  paymentId?: string;
  owner?: string;
}

export type DeadLetterState = 'open' | 'replayed' | 'dismissed';

const IN_STATE: Record<DeadLetterState, Prisma.DeadLetterWhereInput> = {
  open: { replayedAt: null, dismissedAt: null },
  replayed: { replayedAt: { not: null } },
  dismissed: { dismissedAt: { not: null } },
};

function matching(filter: DeadLetterFilter, state: DeadLetterState = 'open'): Prisma.DeadLetterWhereInput {
  const { ids, queue, merchantId, paymentId, owner } = filter;
  return {
    id: ids && { in: ids.filter(isLetterId) },
    queue,
    merchantId,
    paymentId,
    owner,
    ...IN_STATE[state],
  };
}

/** Newest first, and the open ones unless `state` says otherwise. */
export async function listDeadLetters(
  { prisma }: Database,
  { state, cursor, limit, ...filter }: DeadLetterFilter & { state?: DeadLetterState; cursor?: string; limit: number },
): Promise<PageOf<DeadLetter>> {
  const last = cursor && isLetterId(cursor) ? await prisma.deadLetter.findUnique({ where: { id: cursor } }) : null;
  const older = last && [{ createdAt: { lt: last.createdAt } }, { createdAt: last.createdAt, id: { lt: last.id } }];
  const rows = await prisma.deadLetter.findMany({
    where: { ...matching(filter, state), OR: older ?? undefined },
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    take: limit + 1,
  });
  return pageOf(rows, limit);
}

const REPLAY = `
  WITH replayed AS (
    UPDATE dead_letters SET replayed_at = $2 WHERE id = ANY ($1) AND replayed_at IS NULL AND dismissed_at IS NULL
    RETURNING id, queue, data, group_id),
  enqueued AS (${insertJobs('SELECT * FROM replayed')})
  SELECT count(*)::int FROM replayed`;

/** Enqueues the open ones that match, under their own ids and with all their retries. Returns how many. */
export async function replayDeadLetters(
  { prisma, pool }: Database,
  filter: DeadLetterFilter,
  now: Date,
): Promise<number> {
  // One that dies again while this runs is newer than `now`, and is left for the next replay.
  const where = { ...matching(filter), createdAt: { lte: now } };
  let replayed = 0;
  let batch: { id: string }[];
  do {
    batch = await prisma.deadLetter.findMany({ where, select: { id: true }, take: REPLAY_BATCH });
    replayed += (await pool.query(REPLAY, [batch.map(({ id }) => id), now])).rows[0].count;
  } while (batch.length === REPLAY_BATCH);
  return replayed;
}
