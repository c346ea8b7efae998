import { type ErasureRequest, type ErasureResource, MAX_ERASED } from '@/lib/contract/erasure';
import type { Cause } from '@/lib/domain/decision';
import { parseReference } from '@/lib/domain/reference';
import { isFinal, type PaymentStatus } from '@/lib/domain/status';
import type { Database } from '@/lib/store/database';
import { erasePayments, FINAL_STATUSES } from '@/lib/store/erase';
import { type Actor, logStaffAction } from './staff-log';

const TRANSACTION_TIMEOUT_MS = 60_000;

export interface Matches {
  final: string[];
  inProgress: string[];
  hasMore: boolean;
}

export interface Eraser {
  cause: Cause;
  /** The one whose payments were searched, unless all were. */
  merchantId?: string;
  /** Left out for a merchant's program, whose requests the staff log does not hold. */
  operator?: Actor;
}

/** The ways of writing a number that say which country it is in. */
function spellingsOf(phone: string): string[] {
  const digits = phone.replace(/^(\+|00)/, '');
  return [`+${digits}`, `00${digits}`];
}

// Those that can be erased come first, so that repeating a request always gets further.
const MATCHING = `
  SELECT id, status FROM payments
  WHERE (id = $1 OR reference = $2 OR customer_email = $3
      OR (customer_phone IS NOT NULL AND right(customer_phone, 6) = right($4, 6) AND customer_phone = ANY ($5)))
    AND ($6::text IS NULL OR merchant_id = $6)
  ORDER BY status = ANY ($7) DESC, id DESC LIMIT ${MAX_ERASED + 1}`;

/** Changes nothing. */
export async function findErasable(
  { pool }: Database,
  { payment, email, phone }: ErasureRequest,
  merchantId?: string,
): Promise<Matches> {
  const parsed = parseReference(payment ?? '');
  const reference = parsed.kind === 'valid' ? parsed.reference : null;
  const values = [payment?.trim(), reference, email, phone, phone && spellingsOf(phone), merchantId, FINAL_STATUSES];
  const { rows } = await pool.query<{ id: string; status: PaymentStatus }>(MATCHING, values);
  const idsOf = (final: boolean): string[] =>
    rows.slice(0, MAX_ERASED).flatMap(({ id, status }) => (isFinal(status) === final ? id : []));
  return { final: idsOf(true), inProgress: idsOf(false), hasMore: rows.length > MAX_ERASED };
}

/** All of the payments or none, together with the entry in the staff log. Returns the ids of those that it erased. */
export function erase(database: Database, paymentIds: string[], eraser: Eraser): Promise<string[]> {
  const { cause, merchantId, operator } = eraser;
  return database.prisma.$transaction(
    async (transaction) => {
      const erased = await erasePayments(transaction, paymentIds, cause, new Date());
      if (operator !== undefined && erased.length > 0) {
        const facts = { merchantId, paymentId: erased.length === 1 ? erased[0] : null, subject: cause.requestId };
        const detail = { count: erased.length };
        await logStaffAction({ prisma: transaction }, operator, 'customer.erased', { ...facts, detail });
      }
      return erased;
    },
    { timeout: TRANSACTION_TIMEOUT_MS },
  );
}

export async function eraseMatching(
  database: Database,
  request: ErasureRequest,
  eraser: Eraser,
): Promise<ErasureResource> {
  const { final, inProgress, hasMore } = await findErasable(database, request, eraser.merchantId);
  const erased = final.length > 0 ? await erase(database, final, eraser) : [];
  return { erased, in_progress: inProgress, has_more: hasMore };
}
