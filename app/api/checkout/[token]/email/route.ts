import { resultEmailRequest } from '@/lib/contract/requests';
import { customerRoute, unkeyedReply } from '@/lib/http/customer';
import { readBody } from '@/lib/http/input';
import { change } from '@/lib/payments/change';

export const POST = customerRoute(async (exchange) => {
  const { engine, request, payment, cause } = exchange;
  const { email, locale = null } = await readBody(request, resultEmailRequest);
  return unkeyedReply(exchange, await change(engine, payment, { type: 'email_result', email, locale }, cause));
});
