import { merchantRoute, ownPayment } from '@/lib/http/merchant';
import { resourceOf } from '@/lib/payments/payment-resource';

export const GET = merchantRoute<{ id: string }>(async (exchange) => ({
  status: 200,
  body: await resourceOf(exchange.engine, await ownPayment(exchange)),
}));
