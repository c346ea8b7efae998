import type { Pool } from 'pg';
import type { Postponement } from '@/lib/domain/decision';
import { batched } from './batched';

export interface Claim {
  now: Date;
  /** When the rows fall due again, should the worker that took them die. */
  until: Date;
  limit: number;
}

/** Claims only spare workers from doing the same work twice. No guarantee rests on them, so they move no version. */
export interface Claims {
  claimOperations(claim: Claim): Promise<{ paymentId: string; operationId: string }[]>;
  claimPayments(claim: Claim): Promise<{ paymentId: string }[]>;
  postpone(postponement: Postponement): Promise<void>;
}

function claimDue(table: string, dueColumn: string, returning: string): string {
  return `UPDATE ${table} SET ${dueColumn} = $2
    WHERE id = ANY (ARRAY (
      SELECT id FROM ${table} WHERE ${dueColumn} <= $1 ORDER BY ${dueColumn} LIMIT $3 FOR NO KEY UPDATE SKIP LOCKED))
    RETURNING ${returning}`;
}

const CLAIM_OPERATIONS = claimDue('operations', 'next_check_at', 'payment_id AS "paymentId", id AS "operationId"');
const CLAIM_PAYMENTS = claimDue('payments', 'due_at', 'id AS "paymentId"');

// A row that is locked or at another revision has a newer schedule coming, and is left alone.
const POSTPONE = `
  WITH unchanged AS (
    SELECT id, until FROM unnest($1::text[], $2::int[], $3::timestamptz[]) AS asked (id, revision, until)
    JOIN operations USING (id, revision) FOR NO KEY UPDATE OF operations SKIP LOCKED)
  UPDATE operations SET next_check_at = until FROM unchanged WHERE operations.id = unchanged.id`;

export function createClaims(pool: Pool): Claims {
  return {
    claimOperations: async ({ now, until, limit }) => (await pool.query(CLAIM_OPERATIONS, [now, until, limit])).rows,
    claimPayments: async ({ now, until, limit }) => (await pool.query(CLAIM_PAYMENTS, [now, until, limit])).rows,
    postpone: batched<Postponement, void>(
      async (batch) => {
        await pool.query(POSTPONE, [
          batch.map(({ operationId }) => operationId),
          batch.map(({ revision }) => revision),
          batch.map(({ until }) => until),
        ]);
        return [];
      },
      { maxSize: 500, maxRunning: 1 },
    ),
  };
}
