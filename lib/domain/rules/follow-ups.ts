import { takesAmount } from '../amount-rules';
import type { Action } from '../decision';
import type { Draft } from '../draft';
import { MAX_OPERATIONS } from '../limits';
import { heldCharge, liveCharge, operationsOf, refundableAmount, refundsOf } from '../payment';
import { isUnresolved } from '../status';
import { startOnCharge } from './steps';

export function capture(draft: Draft, requested: number | null): void {
  const { payment } = draft;
  const hold = heldCharge(payment);
  if (!hold || payment.status !== 'authorized') return draft.refuse('payment_not_capturable');
  if (operationsOf(payment, 'capture').length >= MAX_OPERATIONS.capture) return draft.refuse('too_many_operations');

  const amount = requested ?? hold.amount;
  if (amount > hold.amount) return draft.refuse('amount_too_large');
  if (!takesAmount(draft.provider.traits.amounts, amount, payment.currency))
    return draft.refuse('amount_not_supported');
  startOnCharge(draft, 'capture', hold, amount);
}

export function refund(draft: Draft, { amount: requested, isFinal }: Action & { type: 'refund' }): void {
  const { payment } = draft;
  const { amounts, refundsHaveIds, singleRefund } = draft.provider.traits;
  const charge = liveCharge(payment);
  if (!charge || payment.status !== 'succeeded') return draft.refuse('payment_not_refundable');

  // A refund's key was lost in a restore, so this request may be its resend.
  const isKeyLost = payment.cases.some(
    ({ kind, detail, resolvedAt }) => kind === 'restored' && detail.reason === 'refund' && !resolvedAt,
  );
  if (isKeyLost) return draft.refuse('refund_in_progress');

  const refunds = refundsOf(payment);
  if (refunds.length >= MAX_OPERATIONS.refund) return draft.refuse('too_many_operations');
  if (singleRefund && refunds.some(({ status }) => status === 'succeeded')) return draft.refuse('already_refunded');
  const available = refundableAmount(payment);
  const amount = requested ?? available;
  if (available <= 0 || amount > available) return draft.refuse('amount_too_large');
  if ((singleRefund || !refundsHaveIds) && refunds.some((earlier) => isUnresolved(earlier.status))) {
    return draft.refuse('refund_in_progress');
  }
  if (!takesAmount(amounts, amount, payment.currency)) return draft.refuse('amount_not_supported');
  if (singleRefund && amount < available && !isFinal) return draft.refuse('refund_must_be_final');
  startOnCharge(draft, 'refund', charge, amount);
}
