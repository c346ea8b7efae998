import { refundRequest } from '@/lib/contract/requests';
import { readKeyed } from '@/lib/http/idempotency-key';
import { merchantRoute, ownPayment } from '@/lib/http/merchant';
import { merchantReply, operationStanding } from '@/lib/http/replies';
import { onceOn } from '@/lib/payments/once';

export const POST = merchantRoute<{ id: string }>(async (exchange) => {
  const payment = await ownPayment(exchange);
  const { body, cause } = await readKeyed(exchange, `payments/${payment.id}/refunds`, refundRequest);
  const refund = { type: 'refund', amount: body.amount ?? null, isFinal: body.final } as const;
  const submitted = await onceOn(exchange.engine, payment, cause, refund);
  return merchantReply(exchange, submitted, operationStanding(201, 'refund_failed'));
});
