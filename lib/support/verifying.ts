import type { Currency } from '@/lib/domain/money';
import type { OperationKind } from '@/lib/domain/outcome';
import type { Database } from '@/lib/store/database';

const OLDEST_SHOWN = 5;

/** The charges, captures, voids and refunds whose outcome is unknown at this moment. */
export interface Verifying {
  count: number;
  oldest: {
    id: string;
    paymentId: string;
    reference: string;
    kind: OperationKind;
    number: number;
    amount: number;
    currency: Currency;
    since: Date;
  }[];
}

const VERIFYING = `
  SELECT o.id, payment_id AS "paymentId", reference, kind, number, amount::float, currency, created_at AS since,
    count(*) OVER ()::int AS count
  FROM operations o, LATERAL (SELECT merchant_id, reference, currency FROM payments WHERE id = o.payment_id LIMIT 1) p
  WHERE status = 'verifying' AND merchant_id = ANY ($1) ORDER BY created_at, o.id LIMIT ${OLDEST_SHOWN}`;

export async function readVerifying({ pool }: Database, merchantIds: string[]): Promise<Verifying> {
  const { rows } = await pool.query(VERIFYING, [merchantIds]);
  return { count: rows[0]?.count ?? 0, oldest: rows };
}
