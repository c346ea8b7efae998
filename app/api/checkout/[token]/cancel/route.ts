import { customerRoute, unkeyedReply } from '@/lib/http/customer';
import { change } from '@/lib/payments/change';

export const POST = customerRoute(async (exchange) => {
  const { engine, payment, cause } = exchange;
  return unkeyedReply(exchange, await change(engine, payment, { type: 'leave' }, cause));
});
