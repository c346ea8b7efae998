import type { ProviderFacts } from './decision';
import { causeOf, flowOf, type Movement } from './ledger';
import { mismatchedFields } from './mismatch';
import type { Activity, Outcome } from './outcome';
import { chargeOf, isSendInFlight, type Operation, type Payment, refundsOn, totalSucceeded } from './payment';
import { isUnresolved } from './status';

export const HAND_OUTCOMES = ['succeeded', 'failed'] as const;

export type HandOutcome = (typeof HAND_OUTCOMES)[number];

/** The provider's present word on an operation. Marra fetches it: no part of it is typed by a person. */
export interface Reading {
  /** The operation's, when the calls began. */
  revision: number;
  call: 'lookup' | 'close';
  outcome: Outcome;
  /** Of the operation's charge. Null if the provider did not say. */
  activity: Activity | null;
}

/** Why a person may not decide an outcome that way now. */
export type Obstacle =
  | 'changed'
  /** It has no case yet, so the engine may still settle it, and a lost request may still land. */
  | 'too_early'
  | 'send_in_flight'
  /** The provider's own answer settles it. */
  | 'answered'
  | 'no_evidence'
  | 'not_closed'
  | 'may_still_run'
  | 'money_moved';

export interface Doubt {
  payment: Payment;
  operation: Operation;
  reading: Reading;
  provider: Pick<ProviderFacts, 'account' | 'mode'>;
  now: Date;
}

/** The open cases that wait for this operation's outcome. */
export function casesOfDoubt({ cases }: Payment, { id }: Operation): Payment['cases'] {
  return cases.filter(
    ({ kind, operationId, resolvedAt }) =>
      operationId === id && !resolvedAt && (kind === 'overdue' || kind === 'mismatch'),
  );
}

function unbooked({ payment, operation, reading }: Doubt): Movement[] {
  const kind = operation.kind === 'refund' ? 'refund' : 'charge';
  return (reading.activity?.movements ?? []).filter(
    (movement) =>
      movement.kind === kind &&
      movement.currency === payment.currency &&
      !payment.booked.some(({ cause }) => cause === causeOf(movement)),
  );
}

/** What an attempt really took, where that can be booked and so given back. */
export function strayCharge(doubt: Doubt): Movement | undefined {
  return doubt.operation.kind === 'charge' ? unbooked(doubt)[0] : undefined;
}

function provingRefund(doubt: Doubt, candidates: Movement[]): Movement | undefined {
  const { payment, operation, reading } = doubt;
  const charge = chargeOf(payment, operation);
  const others = refundsOn(payment, charge).filter(({ id }) => id !== operation.id);
  if (totalSucceeded(others) + operation.amount > charge.amountTaken) return undefined;

  const ownId = 'providerId' in reading.outcome ? reading.outcome.providerId : operation.providerId;
  // A twin whose reply was lost may be the one that made it, and would then book it a second time.
  const hasTwin = others.some(({ status, amount }) => isUnresolved(status) && amount === operation.amount);
  return candidates.find(
    ({ providerId }) =>
      (ownId ? providerId === ownId : !hasTwin) &&
      !reading.activity?.movements.some((other) => other.kind === 'refund_failure' && other.providerId === providerId),
  );
}

/** The provider's own record that exactly this was done. Without one, nothing is marked as succeeded. */
export function proofOfSuccess(doubt: Doubt): Pick<Movement, 'providerId' | 'at'> | undefined {
  const { operation, reading, now } = doubt;
  const { outcome, activity } = reading;
  if (operation.sends === 0) return undefined;
  if (operation.kind === 'void') {
    const isReleased = outcome.kind === 'succeeded' && activity?.movements.length === 0;
    return isReleased ? { providerId: outcome.providerId, at: now } : undefined;
  }
  const candidates = unbooked(doubt).filter(({ amount }) => amount === operation.amount);
  if (operation.kind === 'refund') return provingRefund(doubt, candidates);
  // Test money, or money on another account, pays for nothing.
  const fields = 'evidence' in outcome ? mismatchedFields(doubt, operation, outcome.evidence) : [];
  return fields.includes('account') || fields.includes('mode') ? undefined : candidates[0];
}

function isSettledByProvider(doubt: Doubt): boolean {
  const { outcome } = doubt.reading;
  if (outcome.kind === 'succeeded') return mismatchedFields(doubt, doubt.operation, outcome.evidence).length === 0;
  return outcome.kind === 'declined' || outcome.kind === 'closed';
}

/** What a charge takes after it has failed is given back, so it may fail while its provider is silent. */
function obstacleToFailingCharge(doubt: Doubt): Obstacle | null {
  const { payment, operation, reading } = doubt;
  const { call, outcome, activity } = reading;
  if (strayCharge(doubt)) return null;
  if (outcome.kind === 'authorized') return 'money_moved';
  const wasSaidToBePaid =
    outcome.kind === 'succeeded' || casesOfDoubt(payment, operation).some(({ kind }) => kind === 'mismatch');
  const kept = activity?.movements.reduce(
    (sum, { kind, amount }) => sum + (flowOf(kind) === 'in' ? amount : -amount),
    0,
  );
  if (kept === undefined ? wasSaidToBePaid : kept > 0) return 'money_moved';
  return operation.closing && call === 'close' ? null : 'not_closed';
}

/** Nothing undoes a refund or a capture that runs late, so silence is not enough to fail one. */
function obstacleToFailingFollowUp(doubt: Doubt): Obstacle | null {
  const { operation, reading } = doubt;
  if (operation.sends === 0 || reading.outcome.kind === 'absent') return null;
  if (reading.outcome.kind !== 'succeeded' || !reading.activity) return 'may_still_run';
  // It moved another amount than ours, which is booked for what it is once ours is out of the way.
  return proofOfSuccess(doubt) || unbooked(doubt).length === 0 ? 'money_moved' : null;
}

/** Null if a person may decide the operation that way. */
export function obstacleTo(as: HandOutcome, doubt: Doubt): Obstacle | null {
  const { payment, operation, reading, now } = doubt;
  if (!isUnresolved(operation.status) || reading.revision !== operation.revision) return 'changed';
  if (casesOfDoubt(payment, operation).length === 0) return 'too_early';
  if (isSendInFlight(operation, now)) return 'send_in_flight';
  if (isSettledByProvider(doubt)) return 'answered';
  if (as === 'succeeded') return proofOfSuccess(doubt) ? null : 'no_evidence';
  return (operation.kind === 'charge' ? obstacleToFailingCharge : obstacleToFailingFollowUp)(doubt);
}
