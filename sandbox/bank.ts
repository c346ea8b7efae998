import { randomInt, randomUUID } from 'node:crypto';
import type { Charge, DeclineCode, FollowUp, Identity, Movement, Operation } from './records';
import { Refusal } from './refusal';
import type { ChargeParameters, FollowUpParameters } from './requests';
import { behaviourOf, findCard, SOURCES } from './sources';
import type { Store } from './store';

// The rules about money. Each function makes at most one commit, and knows nothing of HTTP or faults.

export type NewOperation = Identity & { fingerprint: string };

/** What the bank says, when a fault speaks for it. */
export type Ruling = 'declined' | 'pending';

export function createCharge(
  store: Store,
  operation: NewOperation,
  parameters: ChargeParameters,
  ruling?: Ruling,
): Charge {
  const { amount, currency, source, capture, external_id: externalId } = parameters;
  const card = findCard(store, source);
  if (!card) throw new Refusal(400, 'invalid_source', 'source');
  const { challenge, decline = ruling === 'declined' ? 'card_declined' : undefined } = behaviourOf(card);
  const spentToken = SOURCES.has(source) ? undefined : source;
  const base = {
    kind: 'charge',
    amount,
    currency,
    capture,
    card,
    externalId,
    at: store.charges.nextTime(),
    captured: 0,
    refunded: 0,
    ...operation,
  } as const;
  if (decline) return saveCharge(store, { ...base, status: 'declined', declineCode: decline }, spentToken);
  if (!challenge) return saveCharge(store, approved(base), spentToken);
  const step = { id: randomUUID(), returnUrl: parameters.return_url };
  return saveCharge(store, { ...base, status: 'requires_action', challenge: step }, spentToken);
}

/** Only the first decision counts, and none does after a close. */
export function decideChallenge(store: Store, charge: Charge, decision: 'approve' | 'fail'): void {
  if (charge.status !== 'requires_action') return;
  if (decision === 'approve') saveCharge(store, approved(charge));
  else saveCharge(store, { ...charge, status: 'declined', declineCode: 'authentication_failed' });
}

/** Afterwards the key can take no more money than it already has. */
export function closeKey(store: Store, identity: Identity): Operation {
  const operation = store.operation(identity.account, identity.id);
  if (!operation) {
    const blocked: Operation = { ...identity, kind: 'blocked' };
    store.commit({ operations: [blocked] });
    return blocked;
  }
  if (operation.kind === 'blocked') return operation;
  if (operation.kind !== 'charge') throw new Refusal(422, 'key_conflict');
  const isLive = operation.status === 'requires_action' || operation.status === 'authorized';
  return isLive ? saveCharge(store, { ...operation, status: 'closed' }) : operation;
}

/** A follow-up that the charge does not allow is recorded as declined, so that a late copy cannot run. */
export function createFollowUp(
  store: Store,
  kind: FollowUp['kind'],
  operation: NewOperation,
  parameters: FollowUpParameters,
  ruling?: Ruling,
): FollowUp {
  const charge = store.operation(operation.account, parameters.charge);
  if (charge?.kind !== 'charge') throw new Refusal(400, 'unknown_charge', 'charge');
  const amount = parameters.amount ?? (kind === 'refund' ? remainderOf(charge) : charge.amount);
  const result = ruling === 'declined' ? 'refused_by_bank' : FOLLOW_UPS[kind](charge, amount);
  const base = { ...operation, kind, amount, currency: charge.currency, charge: charge.id };
  if (typeof result === 'string') {
    const declined: FollowUp = { ...base, status: 'declined', declineCode: result };
    store.commit({ operations: [declined] });
    return declined;
  }
  const followUp: FollowUp = { ...base, status: ruling === 'pending' ? 'processing' : 'succeeded' };
  const moves = kind !== 'void' && followUp.status === 'succeeded';
  const movement = moves ? movementOf(store, kind === 'refund' ? 'refund' : 'charge', followUp, charge) : undefined;
  store.commit({ operations: [followUp, result], movement });
  return followUp;
}

/** What each follow-up makes of its charge, or why it cannot run. */
const FOLLOW_UPS: Record<FollowUp['kind'], (charge: Charge, amount: number) => Charge | DeclineCode> = {
  capture(charge, amount): Charge | DeclineCode {
    if (charge.status !== 'authorized') return 'charge_not_held';
    return amount > charge.amount ? 'amount_too_large' : { ...charge, status: 'succeeded', captured: amount };
  },
  void(charge): Charge | DeclineCode {
    const isHeldOrReleased = charge.status === 'authorized' || charge.status === 'closed';
    return isHeldOrReleased ? { ...charge, status: 'closed' } : 'charge_not_held';
  },
  refund(charge, amount): Charge | DeclineCode {
    if (charge.status !== 'succeeded') return 'charge_not_captured';
    if (amount === 0 || amount > remainderOf(charge)) return 'amount_too_large';
    return { ...charge, refunded: charge.refunded + amount };
  },
};

/** What a charge took and has not given back. */
export function remainderOf({ captured, refunded, reversed = 0 }: Charge): number {
  return captured - refunded - reversed;
}

export function approved(charge: Omit<Charge, 'status'>): Charge {
  // Twelve digits, like a card network's retrieval reference number.
  const bankReference = String(randomInt(1e11, 1e12));
  if (charge.capture === 'manual') return { ...charge, status: 'authorized', bankReference };
  return { ...charge, status: 'succeeded', captured: charge.amount, bankReference };
}

export function saveCharge(store: Store, charge: Charge, spentToken?: string): Charge {
  const movement = charge.status === 'succeeded' ? movementOf(store, 'charge', charge, charge) : undefined;
  store.commit({ operations: [charge], movement, spentToken });
  return charge;
}

export function movementOf(
  store: Store,
  kind: Movement['kind'],
  { id, amount }: { id: string; amount: number },
  charge: Charge,
): Movement {
  const { reference, currency, account } = charge;
  return { kind, reference, amount, currency, account, id, charge: charge.id, at: store.settlements.nextTime() };
}
