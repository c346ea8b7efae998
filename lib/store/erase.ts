import type { Cause } from '@/lib/domain/decision';
import { eventOf } from '@/lib/domain/event';
import { isFinal, PAYMENT_STATUSES } from '@/lib/domain/status';
import { DEAD_QUEUE } from './dead-letters';
import type { Prisma } from './generated/client';
import { CUSTOMER_MAIL } from './queues';

export const FINAL_STATUSES = PAYMENT_STATUSES.filter(isFinal);

/** Stands for free text whose row stays, since it also says who did what, and when. */
const ERASED_TEXT = '[erased]';

// Locked in the order that commits lock them in. The version moves, so a commit that was decided on the
// payment as it stood loses, and decides again on what is left.
const PAYMENTS = `
  UPDATE payments SET customer_email = NULL, is_email_typed = false, customer_phone = NULL, description = NULL,
    items = '[]', metadata = '{}', return_url = NULL, cancel_url = NULL,
    erased_at = coalesce(erased_at, $3), updated_at = $3, version = version + 1
  WHERE id IN (
    SELECT id FROM payments WHERE id = ANY ($1) AND status = ANY ($2) ORDER BY id COLLATE "C" FOR NO KEY UPDATE)
  RETURNING id`;

/** Every other place that a customer's data goes to. `$1` is the payments' ids. */
const COPIES = [
  'UPDATE operations SET address_hash = NULL WHERE payment_id = ANY ($1) AND address_hash IS NOT NULL',
  `UPDATE merchant_events SET data = jsonb_set(data, '{payment,metadata}', '{}')
   WHERE payment_id = ANY ($1) AND data #> '{payment,metadata}' <> '{}'`,
  // Reads every body that is still kept. An index by payment would cost each charge, and erasures are rare.
  'UPDATE provider_webhooks SET body = NULL WHERE payment_id = ANY ($1) AND body IS NOT NULL',
  'DELETE FROM inbox_messages WHERE payment_id = ANY ($1)',
  `UPDATE notes SET body = '${ERASED_TEXT}' WHERE payment_id = ANY ($1)`,
  `UPDATE cases SET resolution = '${ERASED_TEXT}' WHERE payment_id = ANY ($1) AND resolved_by IS NOT NULL`,
  // A job's data is only ids, but a mail server's refusal may name the recipient.
  `UPDATE pgboss.job SET output = NULL, source_output = NULL
   WHERE name IN ('${CUSTOMER_MAIL.name}', '${DEAD_QUEUE}') AND data ->> 'paymentId' = ANY ($1)`,
  `UPDATE dead_letters SET last_error = '${ERASED_TEXT}'
   WHERE payment_id = ANY ($1) AND queue = '${CUSTOMER_MAIL.name}'`,
];

/**
 * Erases those of the payments that are final, and returns their ids. It goes around `commit`, which cannot write
 * a payment's terms. It changes no status, amount or operation's outcome, and no row of the ledger or the timeline.
 */
export async function erasePayments(
  transaction: Prisma.TransactionClient,
  paymentIds: string[],
  cause: Cause,
  now: Date,
): Promise<string[]> {
  const rows = await transaction.$queryRawUnsafe<{ id: string }[]>(PAYMENTS, paymentIds, FINAL_STATUSES, now);
  const erased = rows.map(({ id }) => id).sort();
  // Statements of their own, so that each sees what a commit that held the lock before us wrote.
  for (const statement of COPIES) await transaction.$executeRawUnsafe(statement, erased);
  await transaction.event.createMany({ data: erased.map((id) => eventOf(id, 'payment.erased', {}, cause, now)) });
  return erased;
}
