import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { approved, createFollowUp, movementOf, type NewOperation, remainderOf, saveCharge } from './bank';
import type { Charge, Dispute, FollowUp, Operation } from './records';
import { Refusal } from './refusal';
import { amount, currency, name } from './requests';
import { PLANTS, payOut, plant } from './settlement';
import { ORDINARY_CARD } from './sources';
import { operationId, type Store } from './store';

// What happens at a provider without its merchant's server: in the dashboard, at the bank, or in another system.

/** The charge, refund or dispute to act on: the reference's newest, unless `id` names one. */
const target = z.strictObject({ reference: name, id: name.optional() });

export const outsideSchema = z.discriminatedUnion('type', [
  target.extend({ type: z.enum(['refund', 'capture', 'reversal', 'dispute']), amount: amount.optional() }),
  target.extend({ type: z.enum(['void', 'late_charge', 'late_hold']) }),
  target.extend({ type: z.enum(['refund_succeeds', 'refund_fails', 'dispute_won', 'dispute_lost']) }),
  z.strictObject({ type: z.enum(PLANTS), reference: name }),
  z.strictObject({ type: z.literal('payout'), account: name, currency }),
  z.strictObject({ type: z.literal('foreign_charge'), account: name, reference: name, amount, currency }),
]);

export type OutsideRequest = z.infer<typeof outsideSchema>;

type Target = z.infer<typeof target>;

/** Returns the id of what was made or changed. */
export function actOutside(store: Store, request: OutsideRequest): string {
  switch (request.type) {
    case 'refund':
    case 'capture':
      return followUp(store, request.type, findCharge(store, request), request.amount);
    case 'void':
      return followUp(store, 'void', findCharge(store, request));
    case 'reversal':
      return reverse(store, findCharge(store, request), request.amount);
    case 'dispute':
      return openDispute(store, findCharge(store, request), request.amount);
    case 'late_charge':
    case 'late_hold':
      return revive(store, findCharge(store, request), request.type === 'late_hold' ? 'manual' : 'automatic');
    case 'refund_succeeds':
      return completeRefund(store, findRefund(store, request));
    case 'refund_fails':
      return failRefund(store, findRefund(store, request));
    case 'dispute_won':
    case 'dispute_lost': {
      const dispute = pick(store.disputes.list(request.reference), request);
      return decideDispute(store, dispute, request.type === 'dispute_won' ? 'won' : 'lost');
    }
    case 'settle_never':
    case 'settle_late':
    case 'settle_twice':
    case 'settle_other_amount':
      return plant(store, request.type, request.reference);
    case 'payout':
      return payOut(store, request);
    case 'foreign_charge': {
      const { amount, currency } = request;
      const terms = {
        kind: 'charge',
        amount,
        currency,
        capture: 'automatic',
        at: store.charges.nextTime(),
        captured: 0,
        refunded: 0,
      } as const;
      return saveCharge(store, approved({ ...unkeyed(request), ...terms, card: ORDINARY_CARD })).id;
    }
  }
}

function pick<Item extends { id: string }>(items: readonly Item[], { id }: Target): Item {
  const item = items.findLast((candidate) => id === undefined || candidate.id === id);
  if (!item) throw new Refusal(404, 'nothing_to_act_on');
  return item;
}

function findCharge(store: Store, request: Target): Charge {
  const charges = store.operationsOf(request.reference).filter((operation) => operation.kind === 'charge');
  return pick(charges, request);
}

function findRefund(store: Store, request: Target): FollowUp {
  const isRefund = (operation: Operation): operation is FollowUp => operation.kind === 'refund';
  return pick(store.operationsOf(request.reference).filter(isRefund), request);
}

function mustHold(isPossible: boolean): void {
  if (!isPossible) throw new Refusal(409, 'not_possible_now');
}

/** An operation under a key that no merchant knows. */
function unkeyed({ account, reference }: { account: string; reference: string }): NewOperation {
  const key = `outside_${randomUUID()}`;
  return { id: operationId(account, key), account, key, reference, fingerprint: '' };
}

function followUp(store: Store, kind: FollowUp['kind'], charge: Charge, amount?: number): string {
  const parameters = { reference: charge.reference, charge: charge.id, amount };
  const { id, declineCode } = createFollowUp(store, kind, unkeyed(charge), parameters);
  if (declineCode) throw new Refusal(409, declineCode);
  return id;
}

function completeRefund(store: Store, refund: FollowUp): string {
  mustHold(refund.status === 'processing');
  const movement = movementOf(store, 'refund', refund, store.charge(refund));
  store.commit({ operations: [{ ...refund, status: 'succeeded' }], movement });
  return refund.id;
}

/** A pending refund never leaves. One that has left comes back. */
function failRefund(store: Store, refund: FollowUp): string {
  mustHold(refund.status !== 'declined');
  const charge = store.charge(refund);
  const hadLeft = refund.status === 'succeeded';
  store.commit({
    operations: [
      { ...refund, status: 'declined', declineCode: hadLeft ? 'refund_returned' : 'refused_by_bank' },
      { ...charge, refunded: charge.refunded - refund.amount },
    ],
    movement: hadLeft ? movementOf(store, 'refund_failure', refund, charge) : undefined,
  });
  return refund.id;
}

function reverse(store: Store, charge: Charge, amount = remainderOf(charge)): string {
  mustHold(amount > 0 && amount <= remainderOf(charge));
  const id = `rev_${randomUUID()}`;
  store.commit({
    operations: [{ ...charge, reversed: (charge.reversed ?? 0) + amount }],
    movement: movementOf(store, 'reversal', { id, amount }, charge),
  });
  return id;
}

function openDispute(store: Store, charge: Charge, amount = charge.captured): string {
  mustHold(amount > 0 && amount <= charge.captured);
  const { reference, account } = charge;
  const id = `dis_${randomUUID()}`;
  const at = store.disputes.nextTime();
  const dispute: Dispute = { id, status: 'open', reference, amount, account, charge: charge.id, at };
  store.commit({ dispute, movement: movementOf(store, 'dispute', dispute, charge) });
  return id;
}

/** A dispute that was lost can still be won. A win is final. */
function decideDispute(store: Store, dispute: Dispute, status: 'won' | 'lost'): string {
  mustHold(dispute.status !== 'won' && dispute.status !== status);
  const movement = status === 'won' ? movementOf(store, 'dispute_return', dispute, store.charge(dispute)) : undefined;
  store.commit({ dispute: { ...dispute, status }, movement });
  return dispute.id;
}

/** The provider goes back on its final "no". */
function revive(store: Store, charge: Charge, capture: Charge['capture']): string {
  mustHold(charge.status === 'declined' || charge.status === 'closed');
  return saveCharge(store, approved({ ...charge, capture, declineCode: undefined })).id;
}
