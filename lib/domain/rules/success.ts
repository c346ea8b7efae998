import type { CallKind } from '../decision';
import type { Draft } from '../draft';
import type { Movement } from '../ledger';
import type { Instrument, OperationKind, Outcome } from '../outcome';
import { chargeOf, isLate, type Operation } from '../payment';
import { resolveCasesOfDoubt } from './cases';

export type Success = Outcome & { kind: 'succeeded' | 'authorized' };

export function whatProviderKnows(outcome: { providerId?: string; instrument?: Instrument }): Partial<Operation> {
  return { ...(outcome.providerId && { providerId: outcome.providerId }), ...outcome.instrument };
}

export function acceptSuccess(
  draft: Draft,
  operation: Operation,
  outcome: Omit<Success, 'evidence'>,
  call: CallKind,
  at = draft.now,
): void {
  draft.update(operation, { ...whatProviderKnows(outcome), status: outcome.kind, resolvedAt: draft.now });
  const ledgerId = outcome.kind === 'succeeded' ? takeEffect(draft, operation, outcome.providerId, at) : null;
  draft.recordOn(operation, `operation.${outcome.kind}`, { call, amount: operation.amount }, ledgerId);
  resolveCasesOfDoubt(draft, operation);
  if (outcome.kind === 'authorized') draft.announce('payment.authorized', operation, 'authorized');
}

/** Records what was done in the provider's own dashboard as an operation that has already succeeded. */
export function acceptOutside(
  draft: Draft,
  kind: OperationKind,
  charge: Operation,
  { providerId, amount, at }: Pick<Movement, 'providerId' | 'amount' | 'at'>,
): void {
  const operation = draft.addOperation(kind, amount);
  draft.update(operation, { chargeId: charge.id, providerId, status: 'succeeded', resolvedAt: draft.now });
  draft.recordOn(operation, 'operation.observed', { amount }, takeEffect(draft, operation, providerId, at));
}

/** Returns the transfer's id, if money moved. */
function takeEffect(draft: Draft, operation: Operation, providerId: string, at: Date): string | null {
  const { payment } = draft;
  const { kind, amount } = operation;
  const charge = chargeOf(payment, operation);
  if (kind === 'charge' || kind === 'capture') {
    draft.update(charge, { amountTaken: amount });
    draft.updatePayment({ amountCaptured: amount });
    return draft.post(charge, { kind: 'charge', providerId: charge.providerId ?? providerId, amount, at });
  }

  // Makes stale whatever was read of the charge while its money was still held.
  if (kind === 'void') draft.update(charge, {});
  if (isLate(payment, charge)) {
    draft.announce('payment.late_money_returned', operation, 'late_money_returned');
  } else if (kind === 'refund') {
    draft.updatePayment({ amountRefunded: payment.amountRefunded + amount });
    draft.announce('refund.succeeded', operation, 'refund');
  }
  return kind === 'refund' ? draft.post(charge, { kind, providerId, amount, at }) : null;
}
