import { randomUUID } from 'node:crypto';
import type { CallLabels } from './faults';
import type { Change, Charge } from './records';
import type { Store } from './store';

/** One change, as its account is told of it. */
export interface SandboxEvent {
  id: string;
  type: string;
  /** The charge, follow-up, reversal or dispute. */
  subject: { id: string; amount: number };
  kind: CallLabels['kind'];
  charge: Charge;
}

/** Null for a change that is no news, such as a new token or a blocked key. */
export function eventOf(
  store: Store,
  { operations: [operation] = [], movement, dispute }: Change,
): SandboxEvent | null {
  const id = `evt_${randomUUID()}`;
  if (dispute) {
    return { id, type: `dispute.${dispute.status}`, subject: dispute, kind: 'charge', charge: store.charge(dispute) };
  }
  if (movement?.kind === 'reversal') {
    return { id, type: 'charge.reversed', subject: movement, kind: 'charge', charge: store.charge(movement) };
  }
  if (!operation || operation.kind === 'blocked') return null;
  const charge = operation.kind === 'charge' ? operation : store.charge(operation);
  return { id, type: `${operation.kind}.${operation.status}`, subject: operation, kind: operation.kind, charge };
}

/** Like a real provider's, it says more than a receiver should keep: a secret, and facts about the card. */
export function bodyOf({ id, type, subject, charge }: SandboxEvent): string {
  const { brand, last4 } = charge.card;
  const data = {
    id: subject.id,
    amount: subject.amount,
    currency: charge.currency,
    charge: charge.id,
    reference: charge.reference,
    external_id: charge.externalId,
    client_secret: `${charge.id}_secret_${charge.fingerprint}`,
    card: { brand, number: `XXXX-XXXX-XXXX-${last4}`, name: 'Sandbox Cardholder' },
  };
  return JSON.stringify({ id, type, account: charge.account, mode: 'sandbox', data });
}
