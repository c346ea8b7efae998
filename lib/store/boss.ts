import type { Pool } from 'pg';
import { type ConstructorOptions, PgBoss } from 'pg-boss';
import { DEAD_QUEUE } from './dead-letters';
import { QUEUES } from './queues';

/** A job whose worker has been silent for this long has failed that try. */
export const HEARTBEAT_SECONDS = 15;
/** A worker ends its own slow tries. pg-boss steps in this much later, for one that could not. */
const EXPIRY_MARGIN_SECONDS = 30;
const KEEP_FINISHED_SECONDS = 24 * 3600;
/** pg-boss deletes a job that has waited this long, without a trace, so it must never come to that. */
const KEEP_WAITING_SECONDS = 20 * 365 * 24 * 3600;

/** pg-boss on our own connections. It does nothing in the background but what `options` turn on. */
export function createBoss(pool: Pool, options: ConstructorOptions = {}): PgBoss {
  return new PgBoss({
    db: { executeSql: (text, values) => pool.query(text, values) },
    migrate: false,
    supervise: false,
    schedule: false,
    registerInstance: false,
    ...options,
  });
}

/** Creates or upgrades pg-boss's schema, and brings each queue's settings up to date. */
export async function installQueues(pool: Pool): Promise<void> {
  const boss = createBoss(pool, { migrate: true });
  try {
    await boss.start();
    await boss.createQueue(DEAD_QUEUE, { retentionSeconds: KEEP_WAITING_SECONDS });
    for (const { name, retry, timeoutSeconds, isExclusive } of QUEUES) {
      await boss.createQueue(name, { policy: isExclusive ? 'exclusive' : 'standard' });
      await boss.updateQueue(name, {
        retryLimit: retry.limit,
        retryBackoff: true,
        retryDelay: retry.firstDelaySeconds,
        retryDelayMax: retry.maxDelaySeconds,
        expireInSeconds: timeoutSeconds + EXPIRY_MARGIN_SECONDS,
        heartbeatSeconds: HEARTBEAT_SECONDS,
        deleteAfterSeconds: KEEP_FINISHED_SECONDS,
        retentionSeconds: KEEP_WAITING_SECONDS,
        deadLetter: DEAD_QUEUE,
      });
    }
  } finally {
    await boss.stop();
  }
}
