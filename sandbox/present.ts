import type { Charge, Identity, Operation, OperationKind } from './records';
import { behaviourOf } from './sources';

export interface Resource {
  id: string;
  kind: OperationKind;
  status: Charge['status'] | 'processing';
  key: string;
  reference: string;
  account: string;
  mode: 'sandbox';
  amount?: number;
  currency?: string;
  decline_code?: string;
  charge?: string;
  amount_captured?: number;
  amount_refunded?: number;
  card?: { brand: string; last4: string };
  bank_reference?: string;
  action_url?: string;
}

/** All that can be said of a key that has not run: one that is still running, or is blocked. */
export function presentIdentity(identity: Identity, kind: OperationKind, status: Resource['status']): Resource {
  const { id, key, reference, account } = identity;
  return { id, kind, status, key, reference, account, mode: 'sandbox' };
}

export function presentOperation(operation: Operation, publicUrl: string): Resource {
  if (operation.kind === 'blocked') return presentIdentity(operation, 'charge', 'closed');
  const resource = presentIdentity(operation, operation.kind, operation.status);
  resource.amount = operation.amount;
  resource.currency = operation.currency;
  resource.decline_code = operation.declineCode;
  if (operation.kind !== 'charge') return { ...resource, charge: operation.charge };

  const { card, challenge, status } = operation;
  resource.amount_captured = operation.captured;
  resource.amount_refunded = operation.refunded;
  resource.card = { brand: card.brand, last4: card.last4 };
  resource.bank_reference = operation.bankReference;
  if (challenge && status === 'requires_action') resource.action_url = `${publicUrl}/3ds/${challenge.id}`;
  return behaviourOf(card).misreports ? withWrongAmount(resource) : resource;
}

/** One minor unit too many: the smallest error, and so the easiest to miss. */
export function withWrongAmount(resource: Resource): Resource {
  const { amount, amount_captured } = resource;
  return { ...resource, amount: amount && amount + 1, amount_captured: amount_captured && amount_captured + 1 };
}
