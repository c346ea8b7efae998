import { z } from 'zod';
import type { Evidence, OperationKind, Outcome } from '@/lib/domain/outcome';
import type { OperationRequest } from '@/lib/providers/port';
import { declineOf } from './declines';
import { amountTaken, hasKnownStatus, instrumentOf, type MoyasarPayment, refundIdOf } from './payment';

/** Whose payments these are. Moyasar's replies do not say, so it is what the secret key stands for. */
export type Owner = Pick<Evidence, 'account' | 'mode'>;

type Reading = (payment: MoyasarPayment, request: OperationRequest, owner: Owner) => Outcome;

const webAddress = z.url({ protocol: /^https?$/ });

function success({ id, currency }: MoyasarPayment, amount: number, owner: Owner): Outcome & { kind: 'succeeded' } {
  return { kind: 'succeeded', providerId: id, evidence: { amount, currency, ...owner } };
}

/** The payment has moved on to where this operation can no longer run. */
function overtaken(providerId: string): Outcome {
  return { kind: 'declined', code: 'provider_rejected', holdPossible: false, providerId };
}

const readCharge: Reading = (payment, _request, owner) => {
  const recorded = { providerId: payment.id, instrument: instrumentOf(payment) };
  const taken = amountTaken(payment);
  if (taken > 0) return { ...success(payment, taken, owner), ...recorded };
  switch (payment.status) {
    case 'authorized':
      return { ...success(payment, payment.amount, owner), ...recorded, kind: 'authorized' };
    case 'initiated': {
      const { data: url } = webAddress.safeParse(payment.source.transaction_url);
      if (!url) return { kind: 'in_progress', ...recorded };
      return { kind: 'requires_action', action: { type: 'redirect', url }, ...recorded };
    }
    case 'failed':
      return { kind: 'declined', ...declineOf(payment), ...recorded };
    case 'voided':
    case 'expired':
      return { kind: 'closed', holdPossible: payment.status === 'voided', ...recorded };
    default:
      return { kind: 'unknown', reason: 'not_a_sale' };
  }
};

const readCapture: Reading = (payment, _request, owner) => {
  if (payment.status === 'authorized') return { kind: 'absent' };
  const taken = amountTaken(payment);
  return taken > 0 ? success(payment, taken, owner) : overtaken(payment.id);
};

const readVoid: Reading = (payment, _request, owner) => {
  if (payment.status === 'authorized') return { kind: 'absent' };
  return amountTaken(payment) > 0 ? overtaken(payment.id) : success(payment, payment.amount, owner);
};

/** A rise by any other figure than ours is passed on as it is, and the engine hands it to a person. */
const readRefund: Reading = (payment, { refundedBefore }, owner) => {
  const providerId = refundIdOf(payment.id);
  const rise = payment.refunded - refundedBefore;
  if (rise !== 0) return { ...success(payment, rise, owner), providerId };
  return payment.status === 'voided' ? overtaken(providerId) : { kind: 'absent' };
};

const READINGS: Record<OperationKind, Reading> = {
  charge: readCharge,
  capture: readCapture,
  void: readVoid,
  refund: readRefund,
};

/** What a payment shows of one operation. `absent` is for one that has left no trace on it, and could still run. */
export function outcomeOf(payment: MoyasarPayment, request: OperationRequest, owner: Owner): Outcome {
  if (!hasKnownStatus(payment)) return { kind: 'unknown', reason: 'unknown_status' };
  return READINGS[request.kind](payment, request, owner);
}
