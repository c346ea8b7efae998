import type { ChargeHints } from '@/lib/providers/port';
import type { Database } from './database';
import { sharedQuery } from './shared-query';

export interface FoundCharge {
  paymentId: string;
  operationId: string;
  hasTakenMoney: boolean;
}

/**
 * Finds our charge from what its provider says of it. Our own names count only for a charge whose provider's id
 * we have not learned: otherwise a second charge under the same names would pass for the first.
 */
export type FindCharge = (providerAccountId: string, hints: ChargeHints) => Promise<FoundCharge | null>;

const CHARGES = `
  SELECT o.payment_id AS "paymentId", o.id AS "operationId", o.amount_taken > 0 AS "hasTakenMoney"
  FROM operations o JOIN payments p ON p.id = o.payment_id
  WHERE o.kind = 'charge' AND p.provider_account_id = asked.account`;

// One statement sees one moment, so a charge that gets its provider's id meanwhile is found one way or the other.
const STATEMENT = `
  SELECT n, found.*
  FROM unnest($1::text[], $2::text[], $3::text[], $4::text[])
    WITH ORDINALITY AS asked (account, provider_id, operation_id, reference, n),
  LATERAL (
    (${CHARGES} AND o.provider_id = asked.provider_id)
    UNION ALL (${CHARGES} AND o.provider_id IS NULL AND o.id = asked.operation_id)
    UNION ALL (${CHARGES} AND o.provider_id IS NULL AND o.sends > 0 AND p.reference = asked.reference
      ORDER BY o.number DESC)
    LIMIT 1) found`;

export function chargeFinder(database: Database): FindCharge {
  const find = sharedQuery<FoundCharge>(database, STATEMENT);
  return (providerAccountId, { chargeProviderId, operationId, reference }) =>
    find([providerAccountId, chargeProviderId, operationId, operationId ? null : reference]);
}
