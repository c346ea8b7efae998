import type { Outcome } from '@/lib/domain/outcome';
import type { OperationRequest } from '@/lib/providers/port';
import { isCardError, isInvalidRequest, outcomeOf, type Reply, type Session, unknownAfter } from './client';
import { labelsFor } from './intents';
import { listOf, type Refund, refundSchema } from './objects';

const REFUNDS_PER_PAGE = 100;
/** Far more than one charge has. */
const MAX_PAGES = 10;

export async function sendRefund(session: Session, request: OperationRequest): Promise<Outcome> {
  const parameters = { payment_intent: intentOf(request), amount: request.amount, metadata: labelsFor(request) };
  const reply = await session.ask(refundSchema, (api) =>
    api.refunds.create(parameters, { idempotencyKey: request.key }),
  );
  if (isInvalidRequest(reply) || isCardError(reply)) return { kind: 'rejected', reason: 'request' };
  if (reply.kind !== 'value') return outcomeOf(reply);
  // The reply may be a replay, and no status of a refund but failure is final.
  const current = await retrieveRefund(session, reply.value.id);
  return current.kind === 'value' ? standing(session, request, current.value) : unknownAfter(current);
}

export async function lookUpRefund(session: Session, request: OperationRequest): Promise<Outcome> {
  if (request.providerId) {
    const reply = await retrieveRefund(session, request.providerId);
    return reply.kind === 'value' ? standing(session, request, reply.value) : outcomeOf(reply);
  }
  const reply = await refundsOf(session, intentOf(request));
  if (reply.kind !== 'value') return outcomeOf(reply);
  const ours = reply.value.find(({ metadata }) => metadata?.marra_operation === request.operationId);
  return ours ? standing(session, request, ours) : { kind: 'absent' };
}

/** All of them or none, since a part of the list would make a refund look absent. Newest first. */
export async function refundsOf(session: Session, intentId: string): Promise<Reply<Refund[]>> {
  const refunds: Refund[] = [];
  for (let page = 0; page < MAX_PAGES; page++) {
    const reply = await session.ask(listOf(refundSchema), (api) =>
      api.refunds.list({
        payment_intent: intentId,
        limit: REFUNDS_PER_PAGE,
        starting_after: refunds.at(-1)?.id,
        expand: ['data.balance_transaction', 'data.failure_balance_transaction'],
      }),
    );
    if (reply.kind !== 'value') return reply;
    refunds.push(...reply.value.data);
    if (!reply.value.has_more) return { kind: 'value', value: refunds };
  }
  return { kind: 'unknown', reason: 'too_many_refunds' };
}

export function hasFailed({ status }: Refund): boolean {
  return status === 'failed' || status === 'canceled';
}

function intentOf({ chargeProviderId }: OperationRequest): string {
  if (!chargeProviderId) throw new Error('The refund has no PaymentIntent');
  return chargeProviderId;
}

function retrieveRefund(session: Session, id: string): Promise<Reply<Refund>> {
  return session.ask(refundSchema, (api) => api.refunds.retrieve(id));
}

function standing({ account, mode }: Session, request: OperationRequest, refund: Refund): Outcome {
  const { id: providerId, status, amount, currency } = refund;
  const isOurs =
    refund.payment_intent === request.chargeProviderId && refund.metadata?.marra_operation === request.operationId;
  if (!isOurs) return { kind: 'unknown', reason: 'reply_about_another_operation' };
  // A refund does not say its mode. It is that of its PaymentIntent, which was checked when it was paid.
  if (status === 'succeeded') return { kind: 'succeeded', evidence: { amount, currency, account, mode }, providerId };
  if (status === 'pending' || status === 'requires_action') return { kind: 'in_progress', providerId };
  if (!hasFailed(refund)) return { kind: 'unknown', reason: 'unknown_status' };
  const code = refund.failure_balance_transaction ? 'refund_returned' : 'provider_rejected';
  return { kind: 'declined', code, holdPossible: false, providerId };
}
