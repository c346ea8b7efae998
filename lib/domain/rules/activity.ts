import type { Draft } from '../draft';
import { causeOf, type Movement } from '../ledger';
import { DAY_MS } from '../limits';
import type { Activity, Dispute } from '../outcome';
import { isLate, type Operation, refundsOn, totalSucceeded } from '../payment';
import { after } from '../schedule';
import { isUnresolved } from '../status';
import { openCase, resolveCases } from './cases';
import { fail } from './failure';
import { acceptOutside } from './success';

/** Brings the payment and the ledger up to what the provider says has become of a charge. Safe to repeat. */
export function applyActivity(draft: Draft, charge: Operation, { movements, disputes }: Activity): void {
  for (const dispute of disputes) noteDispute(draft, charge, dispute);
  // A dispute that is lost moves no money, so no list of movements would tell us.
  if (disputes.some(({ status }) => status === 'open')) draft.wait(charge, after(draft.now, DAY_MS));

  for (const movement of movements) {
    const booked = bookedAmount(draft, movement);
    if (booked === movement.amount) continue;
    const isBookable =
      booked === undefined && movement.kind !== 'charge' && movement.currency === draft.payment.currency;
    if (!isBookable) cannotBook(draft, charge, movement);
    else if (movement.kind === 'refund') onRefund(draft, charge, movement, movements);
    else if (movement.kind === 'refund_failure') onRefundReturned(draft, charge, movement);
    else onWithheld(draft, charge, movement);
  }
}

function bookedAmount(draft: Draft, movement: Pick<Movement, 'kind' | 'providerId'>): number | undefined {
  return draft.payment.booked.find(({ cause }) => cause === causeOf(movement))?.amount;
}

function cannotBook(draft: Draft, charge: Operation, movement: Movement): void {
  const { kind, providerId, amount, currency } = movement;
  openCase(
    draft,
    'mismatch',
    charge,
    { reason: 'movement', movement: kind, providerId, amount, currency },
    causeOf(movement),
  );
}

function book(draft: Draft, charge: Operation, movement: Movement): void {
  const chain = { operationId: charge.id, providerId: movement.providerId, ledgerId: draft.post(charge, movement) };
  draft.record('money.moved', { movement: movement.kind, amount: movement.amount }, chain);
}

function onRefund(draft: Draft, charge: Operation, movement: Movement, all: Movement[]): void {
  const refunds = refundsOn(draft.payment, charge);
  const ours = refunds.findLast(({ providerId }) => providerId === movement.providerId);
  if (ours && isUnresolved(ours.status)) return draft.call(ours, 'lookup');
  // It may be one of ours whose reply was lost. Taking it for another would count it twice.
  const isUnnamed = ({ status, providerId, sends }: Operation): boolean =>
    isUnresolved(status) && !providerId && sends > 0;
  if (!ours && refunds.some(isUnnamed)) return draft.wait(charge);

  const cameBack = all.some(({ kind, providerId }) => kind === 'refund_failure' && providerId === movement.providerId);
  // It left and came back before we knew of either, so the ledger gets both and nobody is told "refunded".
  if (cameBack) return book(draft, charge, movement);

  if (totalSucceeded(refunds) + movement.amount > charge.amountTaken) return cannotBook(draft, charge, movement);
  acceptOutside(draft, 'refund', charge, movement);
  if (ours) openCase(draft, 'mismatch', ours, { reason: 'failed_refund_moved', amount: movement.amount }, 'later');
  else suspectFailedByHand(draft, refunds, movement);
}

/** Only a person fails a refund that was sent, and that the provider neither named nor refused. */
function suspectFailedByHand(draft: Draft, refunds: Operation[], { amount }: Movement): void {
  const suspect = refunds.findLast(
    (refund) =>
      refund.status === 'failed' &&
      refund.amount === amount &&
      refund.sends > 0 &&
      refund.failureCode === 'not_completed' &&
      !refund.providerId,
  );
  if (suspect) openCase(draft, 'mismatch', suspect, { reason: 'refund_after_hand', amount }, 'later');
}

function onRefundReturned(draft: Draft, charge: Operation, movement: Movement): void {
  const { providerId, amount } = movement;
  const refunded = bookedAmount(draft, { kind: 'refund', providerId });
  if (refunded === undefined) return;
  if (refunded !== amount) return cannotBook(draft, charge, movement);

  book(draft, charge, movement);
  const refund = refundsOn(draft.payment, charge).findLast((candidate) => candidate.providerId === providerId);
  if (refund?.status === 'succeeded') fail(draft, refund, 'refund_returned');
  else if (!refund) openCase(draft, 'failed_refund', charge, { amount, code: 'refund_returned' }, providerId);
}

/** A reversal, a dispute's withdrawal, or its return. */
function onWithheld(draft: Draft, charge: Operation, movement: Movement): void {
  const { payment } = draft;
  const { kind, amount } = movement;
  book(draft, charge, movement);
  if (isLate(payment, charge)) return;
  if (kind !== 'reversal') {
    return draft.updatePayment({ amountDisputed: payment.amountDisputed + (kind === 'dispute' ? amount : -amount) });
  }
  draft.updatePayment({ amountReversed: payment.amountReversed + amount });
  draft.announce('payment.reversed', { id: charge.id, amount }, 'reversed');
}

function noteDispute(draft: Draft, charge: Operation, dispute: Dispute): void {
  const { providerId, amount, status } = dispute;
  const { disputes } = draft.payment;
  const known = disputes.find((candidate) => candidate.providerId === providerId);
  if (known?.status === status) return;

  // A status can go back, so the charge's revision moves and makes every older reading of it stale.
  draft.update(charge, {});
  draft.updatePayment({ disputes: [...disputes.filter((other) => other !== known), { providerId, amount, status }] });
  draft.record('dispute.changed', { status, amount }, { operationId: charge.id, providerId });
  if (!known || status === 'open') draft.announce('dispute.opened', { disputeId: providerId, amount });
  if (status !== 'open') draft.announce(`dispute.${status}`, { disputeId: providerId, amount });
  openCase(draft, 'dispute', charge, { providerId, amount }, providerId);
  // A dispute that was won leaves nothing to decide. One that was lost stays on its owner's desk.
  if (status === 'won')
    resolveCases(draft, ({ kind, detail }) => kind === 'dispute' && detail.providerId === providerId, status);
}
