import type { ActionResource } from '@/lib/contract/resources';
import { type AttemptParams, attemptNumber, customerRoute } from '@/lib/http/customer';
import { WrongRequest } from '@/lib/http/problem';
import { fetchAction } from '@/lib/payments/attempts';
import { checkoutOf } from '@/lib/payments/checkout-page';

export const POST = customerRoute<AttemptParams>(async ({ engine, params, payment, cause }) => {
  if (!engine.prompts.take(payment.id)) throw new WrongRequest('rate_limited');
  const fetched = await fetchAction(engine, payment, attemptNumber(params), cause);
  const body: ActionResource = { action: fetched.action, payment: await checkoutOf(engine, fetched.payment) };
  return { status: 200, body };
});
