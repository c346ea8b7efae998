import type { Answer } from '../decision';
import type { Draft } from '../draft';
import { mismatchedFields } from '../mismatch';
import type { Outcome } from '../outcome';
import { chargeOf, followUpsOf, heldCharge, isLate, type Operation } from '../payment';
import { nextLateCheck } from '../schedule';
import { isUnresolved } from '../status';
import { applyActivity } from './activity';
import { openCase } from './cases';
import { check } from './checks';
import { askAbout, startOnCharge } from './steps';
import { acceptOutside, type Success, whatProviderKnows } from './success';

/** Looks at an operation whose outcome is known: on a hint, or to see that a failure stays one. */
export function checkAgain(draft: Draft, operation: Operation): void {
  if (operation.kind === 'charge') return checkCharge(draft, operation);
  if (operation.status === 'failed') return draft.call(operation, 'lookup');
  draft.wait(operation, null);
  checkCharge(draft, chargeOf(draft.payment, operation));
}

function checkCharge(draft: Draft, charge: Operation): void {
  if (charge.sends === 0) return;
  for (const followUp of followUpsOf(draft.payment, charge)) {
    if (isUnresolved(followUp.status)) check(draft, followUp);
  }
  askAbout(draft, charge);
}

export function applyLaterAnswer(draft: Draft, operation: Operation, { revision, call, outcome }: Answer): void {
  if (revision !== operation.revision) {
    // Usually this is only the slower of two calls, saying what the faster has said.
    const contradicts = operation.status === 'failed' && isSuccess(outcome);
    return contradicts || call === 'inspect' ? checkAgain(draft, operation) : undefined;
  }
  const isSilence = outcome.kind === 'unknown' || outcome.kind === 'not_sent' || outcome.kind === 'rejected';
  // Only an operation that failed can truly be absent.
  if (isSilence || (outcome.kind === 'absent' && operation.status !== 'failed')) return draft.wait(operation);

  draft.wait(operation, operation.status === 'failed' ? nextLateCheck(operation, draft.now) : null);
  if (outcome.kind === 'activity') return applyActivity(draft, operation, outcome);
  if (operation.kind !== 'charge') {
    // What a failed capture, void or refund did after all is read from its charge.
    return isSuccess(outcome) ? checkCharge(draft, chargeOf(draft.payment, operation)) : undefined;
  }
  if (operation.amountTaken > 0) return;
  // Our own capture or void may be what changed the charge, and its own answer will say so.
  if (followUpsOf(draft.payment, operation).some(({ status }) => isUnresolved(status))) return draft.wait(operation);

  if (isSuccess(outcome)) onMoneyFound(draft, operation, outcome);
  else if (outcome.kind === 'closed' && heldCharge(draft.payment) === operation) onHoldReleased(draft, operation);
}

function isSuccess(outcome: Outcome): outcome is Success {
  return outcome.kind === 'succeeded' || outcome.kind === 'authorized';
}

function onMoneyFound(draft: Draft, charge: Operation, outcome: Success): void {
  const { providerId, evidence } = outcome;
  const isPartial = evidence.amount > 0 && evidence.amount < charge.amount;
  const fields = mismatchedFields(draft, charge, evidence).filter((field) => field !== 'amount' || !isPartial);
  if (fields.length > 0) {
    return openCase(draft, 'mismatch', charge, { reason: 'evidence', fields: fields.join(', '), ...evidence }, 'later');
  }
  if (isLate(draft.payment, charge)) return giveBack(draft, charge, outcome, evidence.amount);
  if (outcome.kind === 'succeeded') {
    acceptOutside(draft, 'capture', charge, { providerId, amount: evidence.amount, at: draft.now });
  }
}

function onHoldReleased(draft: Draft, charge: Operation): void {
  draft.updatePayment({ closeAs: 'canceled' });
  acceptOutside(draft, 'void', charge, {
    providerId: charge.providerId ?? charge.id,
    amount: charge.amount,
    at: draft.now,
  });
}

/** We said "not charged", and people acted on it. So the money goes back, and the payment stays as it is. */
export function giveBack(draft: Draft, charge: Operation, outcome: Omit<Success, 'evidence'>, amount: number): void {
  const { providerId } = outcome;
  const held = outcome.kind === 'authorized';
  if (held && followUpsOf(draft.payment, charge).some(({ kind }) => kind === 'void')) {
    return openCase(draft, 'mismatch', charge, { reason: 'hold_stands' }, 'void');
  }

  draft.update(charge, { ...whatProviderKnows(outcome), amountTaken: held ? 0 : amount });
  const ledgerId = held ? null : draft.post(charge, { kind: 'charge', providerId, amount, at: draft.now });
  draft.recordOn(charge, 'operation.late_money', { amount, held }, ledgerId);
  openCase(draft, 'late_money', charge, { amount });
  draft.announce('payment.late_money', { id: charge.id, amount }, 'late_money');
  startOnCharge(draft, held ? 'void' : 'refund', charge, amount);
}
