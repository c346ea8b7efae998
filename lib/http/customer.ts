import { wholeNumber } from '@/lib/contract/requests';
import type { Decision } from '@/lib/domain/decision';
import type { Payment } from '@/lib/domain/payment';
import { isUnresolved } from '@/lib/domain/status';
import { endAttempt } from '@/lib/payments/attempts';
import { checkoutOf } from '@/lib/payments/checkout-page';
import { checkClaim } from './limits/guesses';
import { problem, type Reply, WrongRequest } from './problem';
import { type Caller, type Exchange, type RouteHandler, route } from './route';

export type CustomerExchange<Params> = Exchange<Params> & Caller & { payment: Payment };

export type AttemptParams = { token: string; number: string };

type Load = (exchange: Exchange, token: string) => Promise<Payment | null>;

const loadNow: Load = ({ engine }, token) => engine.store.loadPayment({ token });

/** A route that the secret token of one payment opens. Every refusal carries that payment too. */
export function customerRoute<Params extends { token: string }>(
  handle: (exchange: CustomerExchange<Params>) => Promise<Reply>,
  load = loadNow,
): RouteHandler<Params> {
  return route(async (exchange) => {
    const { engine, request, requestId, params } = exchange;
    const payment = await checkClaim(request, params.token, () => load(exchange, params.token));
    if (!payment) throw new WrongRequest('not_found');
    try {
      return await handle({ payment, cause: { actor: 'customer', requestId }, keyScope: payment.id, ...exchange });
    } catch (error) {
      if (!(error instanceof WrongRequest)) throw error;
      return problem(error.code, requestId, { ...error.extras, payment: await checkoutOf(engine, payment) });
    }
  });
}

export const loadForPoll: Load = (exchange, token) =>
  exchange.request.url.includes('after_version=')
    ? exchange.engine.watcher.loadForWaiting(token)
    : loadNow(exchange, token);

export function attemptNumber({ number }: AttemptParams): number {
  const parsed = wholeNumber.safeParse(number).data;
  if (!parsed) throw new WrongRequest('not_found');
  return parsed;
}

/** For a request that needs no key, because asked twice it does the same as asked once. */
export async function unkeyedReply(
  { engine, requestId }: Exchange,
  { payment, refusal }: Pick<Decision, 'payment' | 'refusal'>,
): Promise<Reply> {
  const checkout = await checkoutOf(engine, payment);
  if (refusal) return problem(refusal, requestId, { payment: checkout });
  return { status: isUnresolved(checkout.status) ? 202 : 200, body: checkout };
}

export function endAttemptRoute(type: 'withdraw' | 'abandon'): RouteHandler<AttemptParams> {
  return customerRoute(async (exchange) => {
    const { engine, params, payment, cause } = exchange;
    return unkeyedReply(exchange, await endAttempt(engine, payment, { type, number: attemptNumber(params) }, cause));
  });
}
