import type { Draft } from '../draft';
import { MAX_OPERATIONS } from '../limits';
import { operationsOf, pendingOperation } from '../payment';
import { lapsesAt } from '../schedule';
import { isFinal } from '../status';
import { close } from './steps';

export function cancel(draft: Draft): void {
  const { payment } = draft;
  if (payment.status === 'canceled') return;
  if (isFinal(payment.status) || pendingOperation(payment)?.kind === 'capture') {
    return draft.refuse('payment_not_cancelable');
  }
  if (payment.closeAs) return;
  if (operationsOf(payment, 'void').length >= MAX_OPERATIONS.void) return draft.refuse('too_many_operations');
  wishToEnd(draft, 'canceled');
}

export function lapse(draft: Draft): void {
  const deadline = lapsesAt(draft.payment, draft.provider.traits);
  if (deadline && draft.now >= deadline) wishToEnd(draft, 'expired');
}

/** Only the wish is ours to record. The status follows what the provider says of the attempt or the hold. */
export function wishToEnd(draft: Draft, as: 'canceled' | 'expired'): void {
  draft.updatePayment({ closeAs: as });
  draft.record('payment.close_requested', { as });
  const pending = pendingOperation(draft.payment);
  if (pending?.kind === 'charge') close(draft, pending, 'payment_closed');
}
