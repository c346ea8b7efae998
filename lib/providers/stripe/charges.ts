import type { FailureCode } from '@/lib/domain/failure';
import type { Outcome } from '@/lib/domain/outcome';
import type { OperationRequest } from '@/lib/providers/port';
import { isCardError, isInvalidRequest, outcomeOf, type Refusal, type Session, unknownAfter } from './client';
import { failureOf, recordedFailure } from './declines';
import { askIntent, cancel, evidenceOf, instrumentOf, labelsFor, retrieve, tookMoney, WITH_CHARGE } from './intents';
import { type Intent, intentSchema } from './objects';

const SOURCE_PARAMETERS = ['confirmation_token', 'payment_method'];

/** Creates the PaymentIntent with no means of payment, so that it can move no money. */
export async function prepareCharge(session: Session, request: OperationRequest): Promise<Outcome> {
  const { key, amount, currency, description, charge, operationId } = request;
  const reply = await session.ask(intentSchema, (api) =>
    api.paymentIntents.create(
      {
        amount,
        currency: currency.toLowerCase(),
        capture_method: charge?.capture,
        allowed_payment_method_types: ['card'],
        description: description ?? undefined,
        metadata: labelsFor(request),
      },
      { idempotencyKey: `${key}-create` },
    ),
  );
  if (reply.kind === 'value') {
    const isOurs = reply.value.metadata.marra_operation === operationId;
    if (!isOurs) return { kind: 'unknown', reason: 'reply_about_another_operation' };
    return { kind: 'prepared', providerId: reply.value.id };
  }
  return isInvalidRequest(reply) ? { kind: 'rejected', reason: 'request' } : outcomeOf(reply);
}

export async function confirmCharge(session: Session, request: OperationRequest): Promise<Outcome> {
  if (!request.charge) throw new Error('The charge has no source');
  const { source, returnUrl } = request.charge;
  const means = source.startsWith('ctoken_') ? { confirmation_token: source } : { payment_method: source };
  const reply = await askIntent(session, request, (intents, id) =>
    intents.confirm(
      id,
      { ...means, return_url: returnUrl, use_stripe_sdk: true, ...WITH_CHARGE },
      { idempotencyKey: `${request.key}-confirm` },
    ),
  );
  if (isCardError(reply)) return endAs(session, request, failureOf(reply.code, reply.declineCode));
  if (reply.kind === 'value' && reply.value.status === 'succeeded') return standing(session, reply.value);
  if (reply.kind !== 'value' && !isInvalidRequest(reply)) return outcomeOf(reply);

  // Any other status may be a replay of how things once stood, and a refusal may mean "already paid".
  const current = await retrieve(session, request);
  if (current.kind !== 'value') return unknownAfter(current);
  return endIfFailed(session, request, current.value, reply.kind === 'refusal' ? reasonFor(reply) : undefined);
}

export async function lookUpCharge(session: Session, request: OperationRequest): Promise<Outcome> {
  if (!request.providerId) return { kind: 'absent' };
  const reply = await retrieve(session, request);
  return reply.kind === 'value' ? endIfFailed(session, request, reply.value) : outcomeOf(reply);
}

export async function closeCharge(session: Session, request: OperationRequest, why?: FailureCode): Promise<Outcome> {
  // With no id committed, nothing confirms the PaymentIntent and nobody is given its secret, even if there is one.
  if (!request.providerId) return { kind: 'closed', holdPossible: false };
  const canceled = await cancel(session, request);
  const reply = canceled.kind === 'value' ? canceled : await retrieve(session, request);
  return reply.kind === 'value' ? standing(session, reply.value, why) : outcomeOf(reply);
}

function reasonFor({ param }: Refusal): FailureCode {
  // Stripe does not always name the parameter, and the source is the only one that is not of our own making.
  return !param || SOURCE_PARAMETERS.includes(param) ? 'invalid_source' : 'provider_rejected';
}

async function endIfFailed(
  session: Session,
  request: OperationRequest,
  intent: Intent,
  refused?: FailureCode,
): Promise<Outcome> {
  const failure = intent.status === 'requires_payment_method' && (recordedFailure(intent) ?? refused);
  return failure ? endAs(session, request, failure) : standing(session, intent);
}

/** A PaymentIntent whose try failed can be tried again, so the failure is not final until it is canceled. */
async function endAs(session: Session, request: OperationRequest, failure: FailureCode): Promise<Outcome> {
  // The note lets a later lookup give the reason if the cancel's reply is lost. The cancel matters more than it does.
  await askIntent(session, request, (intents, id) => intents.update(id, { metadata: { marra_failure: failure } }));
  const outcome = await closeCharge(session, request, failure);
  // These would be taken to describe the confirm, which did run.
  const isUnfinished = outcome.kind === 'absent' || outcome.kind === 'not_sent' || outcome.kind === 'rejected';
  return isUnfinished ? { kind: 'unknown', reason: 'not_canceled' } : outcome;
}

function standing(session: Session, intent: Intent, failure = recordedFailure(intent)): Outcome {
  const { status, client_secret: secret, latest_charge: charge } = intent;
  const recorded = { providerId: intent.id, instrument: instrumentOf(intent) };
  const found = (kind: 'succeeded' | 'authorized', amount: number): Outcome => ({
    kind,
    evidence: evidenceOf(session, intent, amount),
    ...recorded,
  });
  switch (status) {
    case 'succeeded':
      return found('succeeded', intent.amount_received);
    case 'requires_capture':
      return found('authorized', intent.amount);
    case 'processing':
      return { kind: 'in_progress', ...recorded };
    case 'requires_action':
      if (!secret) return { kind: 'unknown', reason: 'unreadable_reply' };
      return { kind: 'requires_action', action: { type: 'script', secret }, ...recorded };
    case 'requires_payment_method':
    case 'requires_confirmation':
      // Our confirm may still be on its way.
      return { kind: 'absent' };
    case 'canceled': {
      // After a 500 Stripe may still complete a charge that had reached the card network.
      if (tookMoney(charge)) return found('succeeded', charge.amount_captured);
      const ended = { holdPossible: intent.latest_charge?.status === 'succeeded', ...recorded };
      return failure ? { kind: 'declined', code: failure, ...ended } : { kind: 'closed', ...ended };
    }
    default:
      return { kind: 'unknown', reason: 'unknown_status' };
  }
}
