import { presentFailure, presentRefund } from '@/lib/contract/present';
import type { ProblemCode } from '@/lib/contract/problems';
import { type Operation, operationById, type Payment } from '@/lib/domain/payment';
import { isFinal, isUnresolved } from '@/lib/domain/status';
import type { Recorded, Submitted } from '@/lib/payments/once';
import { resourceOf } from '@/lib/payments/payment-resource';
import { namingFields, problem, type Reply, WrongRequest } from './problem';
import { explainRefusal } from './refusals';
import type { Exchange } from './route';

/** How the result of one kind of request stands now, and so which status code fits it now. */
export type Standing = 200 | 201 | 202 | ProblemCode;

export interface View {
  /** The payment as this caller may see it. */
  payment: unknown;
  /** Where to watch it. */
  location: string;
}

function operationOf({ payment, operationId }: Recorded): Operation | null {
  return operationId ? operationById(payment, operationId) : null;
}

/** For a request that stands or falls with the one operation that it began. */
export function operationStanding(known: 200 | 201, failed: ProblemCode): (recorded: Recorded) => Standing {
  return (recorded) => {
    const status = operationOf(recorded)?.status;
    if (status === 'failed') return failed;
    return status && isUnresolved(status) ? 202 : known;
  };
}

export function createdStanding(recorded: Recorded): Standing {
  const charge = operationOf(recorded);
  if (charge?.status === 'failed')
    return charge.failureCode === 'provider_unavailable' ? 'charge_not_sent' : 'payment_declined';
  return isUnresolved(recorded.payment.status) ? 202 : 201;
}

export function canceledStanding(recorded: Recorded): Standing {
  const { status } = recorded.payment;
  // The attempt took the money before it could be closed.
  if (status === 'succeeded') return 'payment_not_cancelable';
  if (isFinal(status)) return 200;
  return status === 'authorized' ? 'cancel_failed' : 202;
}

/** Maps a keyed request's result to its reply. A replay differs from the first reply by one header. */
export async function keyedReply(
  { engine, requestId }: Exchange,
  submitted: Submitted,
  standing: (recorded: Recorded) => Standing,
  view: (payment: Payment) => View | Promise<View>,
): Promise<Reply> {
  if (submitted.kind === 'unrecorded') {
    const { code, field, message } = submitted;
    throw new WrongRequest(code, field && message ? namingFields([{ field, message }]) : {});
  }

  const { payment, location } = await view(submitted.payment);
  const headers = { location, ...(submitted.isReplay && { 'idempotent-replayed': 'true' }) };
  const status = submitted.refusal ?? standing(submitted);
  const operation = operationOf(submitted);
  const refund = operation?.kind === 'refund' ? presentRefund(submitted.payment, operation) : undefined;
  if (typeof status === 'number') return { status, body: refund ?? payment, headers };

  const failure = (operation && presentFailure(operation)) ?? undefined;
  const { traits } = await engine.accounts.get(submitted.payment.providerAccountId);
  const explanation = explainRefusal(submitted.refusal, submitted.payment, traits);
  const reply = problem(status, requestId, { ...explanation, failure, payment, refund });
  return { ...reply, headers: { ...reply.headers, ...headers } };
}

export function merchantReply(
  exchange: Exchange,
  submitted: Submitted,
  standing: (recorded: Recorded) => Standing,
): Promise<Reply> {
  const { publicUrl } = exchange.engine;
  return keyedReply(exchange, submitted, standing, async (payment) => ({
    payment: await resourceOf(exchange.engine, payment),
    location: `${publicUrl}/api/v1/payments/${payment.id}`,
  }));
}
