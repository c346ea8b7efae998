import type { Draft } from '../draft';
import type { FailureCode } from '../failure';
import { MAY_HAVE_LEFT_MS } from '../limits';
import { chargeOf, isLate, type Operation } from '../payment';
import { after } from '../schedule';
import { openCase, resolveCasesOfDoubt } from './cases';
import { askAbout } from './steps';

/** Only for an operation that can never run, or a refund that has come back. */
export function fail(draft: Draft, operation: Operation, code: FailureCode, holdPossible = false): void {
  const before = operation.status;
  draft.update(operation, { status: 'failed', failureCode: code, holdPossible, resolvedAt: draft.now });
  draft.recordOn(operation, 'operation.failed', { code });
  resolveCasesOfDoubt(draft, operation);

  if (operation.kind === 'charge') return attemptFailed(draft, operation, before === 'requires_action');
  if (operation.kind === 'refund') refundFailed(draft, operation, code, before === 'succeeded');
  else holdStands(draft, operation, code);
  if (before === 'succeeded') return;

  // The provider may have refused because of something that was done there without us.
  // Touching the charge commits its next check, so the question outlives a crash.
  const charge = chargeOf(draft.payment, operation);
  draft.update(charge, {});
  askAbout(draft, charge);
}

function attemptFailed(draft: Draft, attempt: Operation, wasAtBank: boolean): void {
  const { flow, closeAs } = draft.payment;
  // A payment that ends with its attempt is announced as a whole.
  if (flow === 'direct' || closeAs || attempt.method === null) return;
  // Only someone who is back from their bank is surely still looking.
  const isUnwatched = !wasAtBank || draft.cause.actor !== 'customer';
  const mayHaveLeft = isUnwatched && draft.now >= after(attempt.createdAt, MAY_HAVE_LEFT_MS);
  const isOwnChoice = attempt.failureCode === 'abandoned';
  draft.announce('payment.attempt_failed', attempt, mayHaveLeft && !isOwnChoice ? 'attempt_failed' : null);
}

/** Whoever it was for is still owed, so it always goes to a person. */
function refundFailed(draft: Draft, refund: Operation, code: FailureCode, hadSucceeded: boolean): void {
  const { payment } = draft;
  openCase(draft, 'failed_refund', refund, { amount: refund.amount, code });
  if (isLate(payment, refund)) return;
  if (hadSucceeded) draft.updatePayment({ amountRefunded: payment.amountRefunded - refund.amount });
  draft.announce('refund.failed', refund, hadSucceeded ? 'refund_failed' : null);
}

function holdStands(draft: Draft, operation: Operation, code: FailureCode): void {
  if (operation.kind === 'capture') return draft.announce('payment.capture_failed', operation);
  openCase(
    draft,
    'mismatch',
    chargeOf(draft.payment, operation),
    { reason: 'void_refused', code },
    `void ${operation.number}`,
  );
  if (isLate(draft.payment, operation)) return;
  // The wish to end the payment cannot be granted while the money is held.
  draft.updatePayment({ closeAs: null });
  draft.announce('payment.cancel_failed', operation);
}
