import type { Outcome } from '@/lib/domain/outcome';
import type { OperationRequest } from '@/lib/providers/port';
import { isCardError, isInvalidRequest, outcomeOf, type Reply, type Session, unknownAfter } from './client';
import { askIntent, cancel, evidenceOf, retrieve, WITH_CHARGE } from './intents';
import type { Intent } from './objects';

// A capture or void is no object at Stripe. It is read from its PaymentIntent, which only one of them can end.

export async function captureHold(session: Session, request: OperationRequest): Promise<Outcome> {
  const reply = await askIntent(session, request, (intents, id) =>
    intents.capture(id, { amount_to_capture: request.amount, ...WITH_CHARGE }, { idempotencyKey: request.key }),
  );
  return afterSend(session, request, reply);
}

export async function voidHold(session: Session, request: OperationRequest): Promise<Outcome> {
  return afterSend(session, request, await cancel(session, request));
}

export async function lookUpHold(session: Session, request: OperationRequest): Promise<Outcome> {
  const reply = await retrieve(session, request);
  return reply.kind === 'value' ? standing(session, request, reply.value) : outcomeOf(reply);
}

async function afterSend(session: Session, request: OperationRequest, reply: Reply<Intent>): Promise<Outcome> {
  if (reply.kind === 'value') return standing(session, request, reply.value);
  if (!isInvalidRequest(reply) && !isCardError(reply)) return outcomeOf(reply);
  // A refusal may mean that an earlier send has done it.
  const current = await retrieve(session, request);
  if (current.kind !== 'value') return unknownAfter(current);
  const outcome = standing(session, request, current.value);
  return outcome.kind === 'absent' ? { kind: 'rejected', reason: 'request' } : outcome;
}

function standing(session: Session, { kind }: OperationRequest, intent: Intent): Outcome {
  const { id: providerId, status } = intent;
  if (status === 'requires_capture') return { kind: 'absent' };
  if (status === 'processing') return { kind: 'in_progress', providerId };
  if (status !== 'succeeded' && status !== 'canceled') return { kind: 'unknown', reason: 'unknown_status' };

  const isAsAsked = status === (kind === 'capture' ? 'succeeded' : 'canceled');
  if (!isAsAsked) return { kind: 'declined', code: 'provider_rejected', holdPossible: false, providerId };
  const amount = kind === 'capture' ? intent.amount_received : intent.amount;
  return { kind: 'succeeded', evidence: evidenceOf(session, intent, amount), providerId };
}
