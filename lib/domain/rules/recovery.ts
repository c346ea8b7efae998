import type { Action } from '../decision';
import type { Draft } from '../draft';
import { casesOfDoubt } from '../hand-decision';
import { OVERDUE_MS } from '../limits';
import { attemptNumbered, liveCharge, nextAttempt, type Operation, operationsOf, pendingOperation } from '../payment';
import { after } from '../schedule';
import { isFinal, isUnresolved } from '../status';
import { createPayment } from './attempts';
import { openCase } from './cases';
import { wishToEnd } from './ending';
import { fail } from './failure';

// For a database that was restored from a backup, and so has forgotten some of what it did.

/** Takes in the attempts that the provider has and we lack. Their outcomes are then looked up like any other. */
export function recover(draft: Draft, { attempts }: Action & { type: 'recover' }): void {
  const isRebuilt = draft.payment.version === 0;
  if (isRebuilt) createPayment(draft, null);
  for (const { number, providerId, isEnded } of attempts.toSorted((a, b) => a.number - b.number)) {
    const attempt = attemptNumbered(draft.payment, number) ?? addAttempt(draft, number);
    draft.update(attempt, { providerId, sends: Math.max(attempt.sends, 1) });
    draft.recordOn(attempt, 'operation.recovered', {});
    if (isRebuilt && !isEnded) openCase(draft, 'restored', attempt, { reason: 'payment', amount: attempt.amount });
  }
  for (const operation of draft.payment.operations) {
    if (isUnresolved(operation.status)) assumeTheMost(draft, operation);
  }
}

function addAttempt(draft: Draft, number: number): Operation {
  const { payment } = draft;
  // An attempt begins only once those before it have failed. One that the provider never saw had its number burned.
  const earlier = liveCharge(payment);
  if (earlier && isUnresolved(earlier.status)) fail(draft, earlier, 'not_completed');
  while (nextAttempt(payment) < number) fail(draft, draft.addOperation('charge', payment.amount), 'not_received');

  const isTooLate = isFinal(payment.status) || liveCharge(payment) !== undefined;
  const attempt = draft.addOperation('charge', payment.amount);
  // Its source is gone, so it can never be sent again.
  draft.update(attempt, { sends: 1, sendState: 'rejected' });
  if (isTooLate) fail(draft, attempt, 'not_completed');
  return attempt;
}

/** Since the backup, what was waiting may have been sent, and a 3-D Secure step handed out. */
function assumeTheMost(draft: Draft, operation: Operation): void {
  if (operation.sends === 0) draft.update(operation, { sends: 1, status: 'verifying' });
  if (operation.kind === 'charge' && !operation.actionReleased) draft.update(operation, { actionReleased: true });
  // A person may have failed one this old, and asked for another in its place. A resend would then be the second.
  if (operation.kind !== 'charge' && isOverdue(draft, operation)) draft.update(operation, { sendState: 'rejected' });
}

function isOverdue({ now }: Draft, { createdAt }: Operation): boolean {
  return now >= after(createdAt, OVERDUE_MS);
}

/** If a person failed this attempt since the backup, the merchant has heard so, and the provider knows nothing of it. */
function doubtLiveAttempt(draft: Draft, began: Date): void {
  const attempt = liveCharge(draft.payment);
  if (!attempt || (attempt.resolvedAt && attempt.resolvedAt < began)) return;
  // A mismatch can be decided at any age.
  const wasDecidable = isOverdue(draft, attempt) || casesOfDoubt(draft.payment, attempt).length > 0;
  if (wasDecidable) openCase(draft, 'restored', attempt, { reason: 'attempt', amount: attempt.amount });
}

/** For what no provider can tell us: which requests were answered, and which payments were canceled. */
export function endRecovery(draft: Draft, began: Date): void {
  const { payment } = draft;
  const found = operationsOf(payment, 'refund').findLast(
    ({ status, sends, createdAt }) => status === 'succeeded' && sends === 0 && createdAt >= began,
  );
  if (found) openCase(draft, 'restored', found, { reason: 'refund', amount: found.amount });
  doubtLiveAttempt(draft, began);
  const isPayable = payment.status === 'open' || pendingOperation(payment)?.kind === 'charge';
  if (isPayable && !payment.closeAs) wishToEnd(draft, 'expired');
}

/** Gives a payment that was made again back to the key that first made it. */
export function reclaim(draft: Draft, hasSource: boolean): void {
  draft.record('request.replayed', {});
  const charge = attemptNumbered(draft.payment, 1);
  if (hasSource && charge) draft.standFor(charge);
}
