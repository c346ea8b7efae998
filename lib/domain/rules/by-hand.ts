import type { Action } from '../decision';
import type { Draft } from '../draft';
import { casesOfDoubt, type Doubt, obstacleTo, proofOfSuccess, strayCharge } from '../hand-decision';
import { chargeOf } from '../payment';
import { giveBack } from './aftermath';
import { resolveCases } from './cases';
import { fail } from './failure';
import { acceptSuccess, whatProviderKnows } from './success';

/** A person ends an unknown outcome. What they may say is bounded by what the provider says now. */
export function decideByHand(draft: Draft, action: Action & { type: 'decide_outcome' }): void {
  const { payment, provider, now } = draft;
  const { as, reading, by, reason } = action;
  const operation = draft.operation(action.operationId);
  const doubt = { payment, operation, reading, provider, now };
  if (obstacleTo(as, doubt)) return draft.refuse('outcome_still_unknown');

  draft.recordOn(operation, 'operation.decided', { as, answer: reading.outcome.kind });
  const waiting = casesOfDoubt(payment, operation);
  resolveCases(draft, (open) => waiting.includes(open), reason, by);
  (as === 'succeeded' ? succeed : giveUp)(draft, doubt);
}

function succeed(draft: Draft, doubt: Doubt): void {
  const { payment, operation, reading } = doubt;
  const proof = proofOfSuccess(doubt);
  if (!proof) throw new Error(`Nothing shows that ${operation.id} succeeded`);
  const said = reading.outcome.kind === 'succeeded' ? reading.outcome : {};
  acceptSuccess(draft, operation, { ...said, kind: 'succeeded', providerId: proof.providerId }, 'lookup', proof.at);
  if (operation.kind === 'void') return;
  // Other movements may have been waiting behind this one.
  const charge = chargeOf(payment, operation);
  draft.update(charge, {});
  draft.call(charge, 'inspect');
}

function giveUp(draft: Draft, doubt: Doubt): void {
  const { operation, reading } = doubt;
  const { outcome } = reading;
  const taken = strayCharge(doubt);
  const isCharge = operation.kind === 'charge';
  if (isCharge && 'providerId' in outcome) draft.update(operation, whatProviderKnows(outcome));
  // The provider never confirmed the close, so the bank may be showing the amount.
  fail(draft, operation, 'not_completed', isCharge && !taken);
  if (taken) giveBack(draft, operation, { kind: 'succeeded', providerId: taken.providerId }, taken.amount);
}
