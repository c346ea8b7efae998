import type { Database } from './database';

export const WEBHOOK_CHANNEL = 'webhook';

/** Any number that no other advisory lock of ours has. */
const STAGING_LOCK = 7_201_001;
const STAGING_TIMEOUT_MS = 15_000;
/** Keeps one pass within that time. The rest are in the next alert. */
const MAX_STAGED_ROWS = 100_000;
/** Keeps the locks on cases brief, since payments write to them too. */
const BATCH_ROWS = 5_000;

export type AlertSource = 'case' | 'dead_letter';

export interface AlertChannel {
  /** `WEBHOOK_CHANNEL`, or an owner's email address. */
  id: string;
  failures: number;
}

export interface AlertSummary {
  /** By kind of case, and by queue of dead letters. The largest first. */
  groups: { source: AlertSource; kind: string; count: number; oldestAt: Date }[];
  /** The oldest few of each source. */
  examples: { source: AlertSource; id: string; kind: string; reference: string | null }[];
}

/** Gives each channel its own list of what nobody has been told, so that one can fail and catch up without the others. */
export async function stageAlerts({ prisma }: Database, hasWebhook: boolean, now: Date): Promise<void> {
  await prisma.$transaction(
    async (transaction) => {
      // Never beside `recordAlertSent`, or this could stage again what that has just told of.
      const [lock] = await transaction.$queryRaw<{ held: boolean }[]>`
        SELECT pg_try_advisory_xact_lock(${STAGING_LOCK}) AS held`;
      if (!lock?.held) return;
      // A row waits until one of its channels is due. Duplicates are left to the key, since after a quiet
      // spell the planner takes these tables for empty and would join them in quadratic time.
      await transaction.$executeRaw`
        WITH untold AS (
          SELECT *, owner || ${hasWebhook ? [WEBHOOK_CHANNEL] : []}::text[] AS channels FROM (
            SELECT 'case' AS source, id, kind, payment_id, opened_at, owner FROM cases WHERE alerted_at IS NULL
            UNION ALL
            SELECT 'dead_letter', id::text, queue, payment_id, created_at, owner
            FROM dead_letters WHERE alerted_at IS NULL) sources
        ), due AS (
          SELECT * FROM untold WHERE NOT channels <@ ARRAY(SELECT id FROM alert_channels WHERE due_at > ${now})
          LIMIT ${MAX_STAGED_ROWS}
        ), staged AS (
          INSERT INTO alert_items (channel, source, source_id, kind, payment_id, opened_at, staged_at)
          SELECT unnest(channels), source, id, kind, payment_id, opened_at, ${now} FROM due
          ON CONFLICT DO NOTHING RETURNING channel
        )
        INSERT INTO alert_channels (id, due_at)
        SELECT DISTINCT channel, ${now}::timestamptz FROM staged ON CONFLICT DO NOTHING`;
    },
    { timeout: STAGING_TIMEOUT_MS },
  );
}

/** Takes channels that are due and have something to tell. No other worker gets them before `until`. */
export async function claimAlertChannels(
  { pool }: Database,
  { now, until, limit, hasWebhook }: { now: Date; until: Date; limit: number; hasWebhook: boolean },
): Promise<AlertChannel[]> {
  const { rows } = await pool.query(
    `WITH due AS MATERIALIZED (
       SELECT id FROM alert_channels
       WHERE due_at <= $1 AND ($4 OR id <> $5) AND EXISTS (SELECT FROM alert_items WHERE channel = id)
       ORDER BY due_at LIMIT $3 FOR UPDATE SKIP LOCKED)
     UPDATE alert_channels SET due_at = $2 WHERE id IN (SELECT id FROM due) RETURNING id, failures`,
    [now, until, limit, hasWebhook, WEBHOOK_CHANNEL],
  );
  return rows;
}

/** Fixes what the channel's next alert is about. The database does the counting, however much there is. */
export async function countAlertItems({ pool }: Database, channel: string, maxExamples: number): Promise<AlertSummary> {
  await pool.query('UPDATE alert_items SET counted = true WHERE channel = $1 AND NOT counted', [channel]);
  const groups = await pool.query(
    `SELECT source, kind, count(*)::int AS count, min(opened_at) AS "oldestAt"
     FROM alert_items WHERE channel = $1 AND counted GROUP BY source, kind ORDER BY source, count DESC, kind`,
    [channel],
  );
  const examples = await pool.query(
    `SELECT item.source, source_id AS id, kind, (SELECT reference FROM payments WHERE id = payment_id)
     FROM unnest(array['case', 'dead_letter']) AS sources (source), LATERAL (
       SELECT * FROM alert_items WHERE channel = $1 AND source = sources.source AND counted
       ORDER BY opened_at, source_id LIMIT $2) item
     ORDER BY item.source, opened_at, source_id`,
    [channel, maxExamples],
  );
  return { groups: groups.rows, examples: examples.rows };
}

/** A row that someone is writing is passed over: it is told of again, which is better than a deadlock with a payment. */
function markAlerted(table: string, source: AlertSource, idType: string): string {
  return `UPDATE ${table} SET alerted_at = $2 WHERE id IN (
    SELECT id FROM ${table} WHERE alerted_at IS NULL AND id = ANY (ARRAY(SELECT source_id::${idType} FROM told WHERE source = '${source}'))
    FOR NO KEY UPDATE SKIP LOCKED)`;
}

export async function recordAlertSent({ pool }: Database, channel: string, now: Date, dueAt: Date): Promise<void> {
  await pool.query('UPDATE alert_channels SET due_at = $2, failures = 0 WHERE id = $1', [channel, dueAt]);
  let told: number;
  do {
    const { rows } = await pool.query(
      `WITH told AS (
         DELETE FROM alert_items
         WHERE (SELECT true FROM pg_advisory_xact_lock_shared(${STAGING_LOCK}))
           AND ctid = ANY (ARRAY(SELECT ctid FROM alert_items WHERE channel = $1 AND counted LIMIT ${BATCH_ROWS}))
         RETURNING source, source_id
       ), told_cases AS (${markAlerted('cases', 'case', 'text')}
       ), told_letters AS (${markAlerted('dead_letters', 'dead_letter', 'uuid')})
       SELECT count(*)::int AS told FROM told`,
      [channel, now],
    );
    told = rows[0].told;
  } while (told === BATCH_ROWS);
}

/** Items from before `forgetBefore` are dropped. Those that no channel has told of are then staged afresh. */
export async function recordAlertFailed(
  { prisma }: Database,
  channel: string,
  { dueAt, forgetBefore }: { dueAt: Date; forgetBefore: Date },
): Promise<void> {
  await prisma.alertChannel.update({ where: { id: channel }, data: { dueAt, failures: { increment: 1 } } });
  await prisma.alertItem.deleteMany({ where: { channel, stagedAt: { lt: forgetBefore } } });
}
