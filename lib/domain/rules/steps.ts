import type { Draft } from '../draft';
import type { FailureCode } from '../failure';
import type { OperationKind } from '../outcome';
import type { Operation } from '../payment';
import { after } from '../schedule';

/** A send is counted as begun before it is made, so that a crash can never hide one. */
export function beginSend(draft: Draft, operation: Operation): void {
  const { traits } = draft.provider;
  draft.update(operation, {
    sends: operation.sends + 1,
    sendState: 'in_flight',
    sendEndsAt: after(draft.now, traits.deadlineMs),
  });
  const isUnprepared = traits.prepares && operation.kind === 'charge' && operation.providerId === null;
  draft.call(operation, isUnprepared ? 'prepare' : 'send');
}

export function start(draft: Draft, operation: Operation): void {
  const { amount } = operation;
  if (!draft.provider.isAvailable && operation.kind !== 'charge') {
    return draft.recordOn(operation, 'operation.queued', { amount });
  }
  draft.recordOn(operation, 'operation.started', { amount });
  beginSend(draft, operation);
}

export function startOnCharge(draft: Draft, kind: OperationKind, charge: Operation, amount: number): void {
  const operation = draft.addOperation(kind, amount);
  draft.update(operation, { chargeId: charge.id });
  start(draft, operation);
}

/** `closing` is committed before the call, so nothing can send or release the charge behind its back. */
export function close(draft: Draft, charge: Operation, code: FailureCode): void {
  if (!charge.closing) {
    draft.update(charge, { closing: code, status: 'verifying' });
    draft.recordOn(charge, 'operation.closing', { code });
  }
  draft.call(charge, 'close');
}

/** For a charge whose outcome is known. If it took money, the question is what has become of that money since. */
export function askAbout(draft: Draft, charge: Operation): void {
  draft.call(charge, charge.amountTaken > 0 ? 'inspect' : 'lookup');
}
