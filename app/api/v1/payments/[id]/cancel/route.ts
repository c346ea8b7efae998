import { emptyRequest } from '@/lib/contract/requests';
import { readKeyed } from '@/lib/http/idempotency-key';
import { merchantRoute, ownPayment } from '@/lib/http/merchant';
import { canceledStanding, merchantReply } from '@/lib/http/replies';
import { onceOn } from '@/lib/payments/once';

export const POST = merchantRoute<{ id: string }>(async (exchange) => {
  const payment = await ownPayment(exchange);
  const { cause } = await readKeyed(exchange, `payments/${payment.id}/cancel`, emptyRequest);
  return merchantReply(exchange, await onceOn(exchange.engine, payment, cause, { type: 'cancel' }), canceledStanding);
});
