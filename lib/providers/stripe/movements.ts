import type { Movement, MovementKind } from '@/lib/domain/ledger';
import type { Dispute } from '@/lib/domain/outcome';
import { type Charge, type Entry, hintsOf, type Refund, type StripeDispute } from './objects';
import { hasFailed } from './refunds';

export type Source = Charge | Refund | StripeDispute;

/** By the `reporting_category` of a balance transaction. */
export const MOVEMENT_KINDS = new Map<string, MovementKind>([
  ['charge', 'charge'],
  ['refund', 'refund'],
  ['refund_failure', 'refund_failure'],
  ['dispute', 'dispute'],
  ['dispute_reversal', 'dispute_return'],
]);

/**
 * Every list describes a movement through this, so that they agree. It is in the customer's currency, while the
 * balance transaction is in the one that the account settles in.
 */
export function movementOf(kind: MovementKind, source: Source, entry: Pick<Entry, 'created'> | Entry): Movement {
  const providerId = source.object === 'charge' ? hintsOf(source).chargeProviderId : source.id;
  const whole = source.object === 'charge' ? source.amount_captured : source.amount;
  // A dispute may be won in part, and only its balance transaction says how much came back.
  const isExact = source.object === 'dispute' && 'amount' in entry && entry.currency === source.currency;
  const amount = isExact ? Math.abs(entry.amount) : whole;
  return { kind, providerId, amount, currency: source.currency, at: entry.created };
}

/**
 * A refund moves money once it has succeeded, or has left and come back. While it is pending its amount may be out of
 * the balance already, but booking it would tell the customer that they have been repaid.
 */
export function hasMoved(source: Source): boolean {
  if (source.object !== 'refund') return true;
  return source.status === 'succeeded' || (hasFailed(source) && Boolean(source.failure_balance_transaction));
}

export function movementsOfRefund(refund: Refund): Movement[] {
  if (!hasMoved(refund)) return [];
  const returned = refund.failure_balance_transaction;
  const left = movementOf('refund', refund, refund.balance_transaction ?? refund);
  return returned && typeof returned === 'object' ? [left, movementOf('refund_failure', refund, returned)] : [left];
}

/** None for a balance transaction that is only a fee. */
export function movementsOfEntry(entry: Entry, source: Source): Movement[] {
  const kind = MOVEMENT_KINDS.get(entry.reporting_category);
  return kind && entry.amount !== 0 && hasMoved(source) ? [movementOf(kind, source, entry)] : [];
}

export function disputeOf(dispute: StripeDispute): Dispute {
  return { providerId: dispute.id, amount: dispute.amount, status: disputeStatus(dispute) };
}

function disputeStatus({ status, balance_transactions: entries }: StripeDispute): Dispute['status'] {
  if (status === 'won' || status === 'warning_closed') return 'won';
  if (status === 'lost') return 'lost';
  // One way of preventing a dispute is to repay the customer.
  if (status === 'prevented') return entries.reduce((sum, { amount }) => sum + amount, 0) < 0 ? 'lost' : 'won';
  return 'open';
}
