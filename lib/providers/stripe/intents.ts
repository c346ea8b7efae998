import type Stripe from 'stripe';
import type { Evidence, Instrument } from '@/lib/domain/outcome';
import type { OperationRequest } from '@/lib/providers/port';
import { modeOf } from './account';
import type { Reply, Session } from './client';
import { type Charge, type Intent, intentSchema, type Metadata } from './objects';

export const WITH_CHARGE = { expand: ['latest_charge'] };

export function labelsFor({ operationId, reference }: OperationRequest): Metadata {
  return { marra_operation: operationId, marra_reference: reference };
}

/** Makes one request about the PaymentIntent that an operation is or acts on, and believes no reply about another. */
export async function askIntent(
  session: Session,
  request: OperationRequest,
  call: (intents: Stripe['v1']['paymentIntents'], id: string) => Promise<unknown>,
): Promise<Reply<Intent>> {
  const isCharge = request.kind === 'charge';
  const id = isCharge ? request.providerId : request.chargeProviderId;
  if (!id) throw new Error('The operation has no PaymentIntent');
  const reply = await session.ask(intentSchema, (api) => call(api.paymentIntents, id));
  if (reply.kind !== 'value') return reply;
  const isOurs = reply.value.id === id && (!isCharge || reply.value.metadata.marra_operation === request.operationId);
  return isOurs ? reply : { kind: 'unknown', reason: 'reply_about_another_operation' };
}

export function retrieve(session: Session, request: OperationRequest): Promise<Reply<Intent>> {
  return askIntent(session, request, (intents, id) => intents.retrieve(id, WITH_CHARGE));
}

/**
 * Each cancel has a key of its own, the SDK's. A second cancel can do no harm, while under one key a refusal or a 500
 * would be replayed for a day, and keep the PaymentIntent open.
 */
export function cancel(session: Session, request: OperationRequest): Promise<Reply<Intent>> {
  const cancellation_reason = request.kind === 'charge' ? 'abandoned' : 'requested_by_customer';
  return askIntent(session, request, (intents, id) => intents.cancel(id, { cancellation_reason, ...WITH_CHARGE }));
}

export function tookMoney(charge: Charge | null | undefined): charge is Charge {
  return charge?.status === 'succeeded' && charge.amount_captured > 0;
}

export function evidenceOf({ account }: Session, { currency, livemode }: Intent, amount: number): Evidence {
  return { amount, currency, account, mode: modeOf(livemode) };
}

export function instrumentOf({ latest_charge }: Intent): Instrument | undefined {
  const card = latest_charge?.payment_method_details?.card;
  return card && { brand: card.brand, last4: card.last4, bankReference: card.authorization_code ?? null };
}
