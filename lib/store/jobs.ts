import type { Pool } from 'pg';
import type { Prisma } from './generated/client';

export interface Queue<Data extends object> {
  name: string;
  /** Each wait is drawn between one and two times a delay that doubles, and is cut at the maximum. */
  retry: { limit: number; firstDelaySeconds: number; maxDelaySeconds: number };
  /** A try that takes longer has failed. */
  timeoutSeconds: number;
  /** In one worker, as is the next. */
  maxRunning: number;
  /** Groups take turns, so that no group's backlog holds up another. */
  maxRunningPerGroup?: number;
  /** A job is dropped while another waits or runs, so that scheduled work neither overlaps nor piles up. */
  isExclusive?: boolean;
  /** Never set. It carries the type of the jobs' data. */
  data?: Data;
}

/** What a handler may know of the try that it is making. */
export interface JobTry {
  jobId: string;
  /** Counts from one, and starts again after a replay. */
  number: number;
  isLast: boolean;
  /** Fires when the try's time is up. */
  signal: AbortSignal;
}

/**
 * The statement that enqueues `rows`, a query giving `(id uuid, queue text, data jsonb, group_id text)`.
 * It writes to pg-boss's job table as `send` does, so that it can be one part of a larger statement.
 * A queue that is not installed is an error, because its settings are then null.
 */
export function insertJobs(rows: string): string {
  return `INSERT INTO pgboss.job (id, name, data, group_id, policy, retry_limit, retry_delay, retry_backoff,
      retry_delay_max, expire_seconds, deletion_seconds, heartbeat_seconds, dead_letter, keep_until)
    SELECT wanted.*, q.policy, q.retry_limit, q.retry_delay, q.retry_backoff,
      q.retry_delay_max, q.expire_seconds, q.deletion_seconds, q.heartbeat_seconds, q.dead_letter,
      now() + q.retention_seconds * interval '1 second'
    FROM (${rows}) AS wanted (id, queue, data, group_id) LEFT JOIN pgboss.queue q ON q.name = wanted.queue
    ON CONFLICT DO NOTHING`;
}

const ENQUEUE = insertJobs('SELECT gen_random_uuid(), $1::text, $2::text::jsonb, $3::text');

/** Given the client of a transaction, the job exists if and only if that transaction commits. */
export async function enqueue<Data extends object>(
  prisma: Pick<Prisma.TransactionClient, '$executeRawUnsafe'>,
  queue: Queue<Data>,
  data: NoInfer<Data>,
  groupId: string | null = null,
): Promise<void> {
  await prisma.$executeRawUnsafe(ENQUEUE, queue.name, JSON.stringify(data), groupId);
}

const DUE_QUEUES = `
  SELECT name FROM pgboss.queue q, LATERAL (
    SELECT FROM pgboss.job j
    WHERE j.name = q.name AND state IN ('created', 'retry') AND NOT blocked AND start_after <= now() LIMIT 1) due`;

/** One query for every queue, which is all that an idle worker asks. */
export async function findDueQueues(pool: Pool): Promise<string[]> {
  return (await pool.query<{ name: string }>(DUE_QUEUES)).rows.map(({ name }) => name);
}
