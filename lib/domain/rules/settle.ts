import type { Draft } from '../draft';
import { MAX_ATTEMPTS } from '../limits';
import { heldCharge, liveCharge, nextAttempt, type Payment, pendingOperation } from '../payment';
import { lapsesAt } from '../schedule';
import { isFinal, type PaymentStatus, TRANSITIONS } from '../status';
import { wishToEnd } from './ending';
import { startOnCharge } from './steps';

/** Ends every change: begins what the payment's wish now allows, and lets its status follow its operations. */
export function settle(draft: Draft, before: Payment): void {
  const { payment } = draft;
  if (isFinal(before.status)) return;

  const hasNoAttemptLeft = nextAttempt(payment) > MAX_ATTEMPTS && !liveCharge(payment);
  if (hasNoAttemptLeft && !payment.closeAs) wishToEnd(draft, 'canceled');
  const hold = heldCharge(payment);
  if (hold && payment.closeAs && !pendingOperation(payment)) startOnCharge(draft, 'void', hold, hold.amount);

  const [from, to] = [before.status, statusOf(payment)];
  if (to !== from) {
    if (!TRANSITIONS[from].includes(to)) throw new Error(`Payment ${payment.id} cannot go from ${from} to ${to}`);
    draft.updatePayment({ status: to });
    if (before.version > 0) draft.record('payment.status_changed', { from, to });
    announceEnd(draft);
  }
  draft.updatePayment({ dueAt: lapsesAt(payment, draft.provider.traits) });
}

function announceEnd(draft: Draft): void {
  const { payment } = draft;
  const { status } = payment;
  if (status === 'succeeded') {
    draft.announce('payment.succeeded', { amount: payment.amountCaptured }, 'receipt');
  } else if (status === 'failed' || status === 'canceled' || status === 'expired') {
    // Someone who never pressed Pay is not waiting for an answer.
    const hasTried = payment.operations.some(({ method }) => method !== null);
    draft.announce(`payment.${status}`, { amount: payment.amount }, hasTried ? 'ended' : null);
  }
}

/** A status is never set, only read off the operations, so it cannot claim more than they record. */
function statusOf(payment: Payment): PaymentStatus {
  const pending = pendingOperation(payment);
  if (pending) return pending.status;
  if (payment.amountCaptured > 0) return 'succeeded';
  if (heldCharge(payment)) return 'authorized';
  return payment.closeAs ?? (payment.flow === 'direct' ? 'failed' : 'open');
}
