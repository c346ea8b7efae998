import { SECOND_MS } from '@/lib/domain/limits';
import type { Database } from '@/lib/store/database';

const FIRST_SECOND = Date.UTC(2025, 0) / SECOND_MS;
const BATCH = 5_000;

/**
 * Browsers and merchants keep the highest version that they have seen. A count of seconds is above any that was
 * handed out, even by an earlier recovery from the same backup.
 */
function floorAt(pausedAt: Date): number {
  return Math.floor(pausedAt.getTime() / SECOND_MS) - FIRST_SECOND;
}

const RAISE_BATCH = `
  WITH batch AS (SELECT id FROM payments WHERE id > $2 ORDER BY id LIMIT ${BATCH}),
  raised AS (UPDATE payments SET version = $1 WHERE id = ANY (ARRAY (SELECT id FROM batch)) AND version < $1)
  SELECT max(id) AS last FROM batch`;

/** Every payment's, since even a finished one may have had a refund that failed and left no trace. */
export async function raiseVersions({ pool }: Database, pausedAt: Date): Promise<void> {
  for (let last: string | null = ''; last !== null; ) {
    last = (await pool.query(RAISE_BATCH, [floorAt(pausedAt), last])).rows[0].last;
  }
}

export async function raiseVersion({ pool }: Database, pausedAt: Date, paymentId: string): Promise<void> {
  await pool.query('UPDATE payments SET version = $1 WHERE id = $2 AND version < $1', [floorAt(pausedAt), paymentId]);
}
