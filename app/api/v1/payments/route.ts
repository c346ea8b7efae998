import { createPaymentRequest, DEFAULT_PAGE_SIZE, listPaymentsQuery } from '@/lib/contract/requests';
import { readKeyed } from '@/lib/http/idempotency-key';
import { readQuery } from '@/lib/http/input';
import { merchantRoute } from '@/lib/http/merchant';
import { createdStanding, merchantReply } from '@/lib/http/replies';
import { storedKey } from '@/lib/http/stored-key';
import { createPayment } from '@/lib/payments/create-payment';
import { resourceOf } from '@/lib/payments/payment-resource';
import { listPayments } from '@/lib/store/list-payments';

export const POST = merchantRoute(async (exchange) => {
  const { body, cause } = await readKeyed(exchange, 'payments', createPaymentRequest);
  const submitted = await createPayment(exchange.engine, exchange.providerAccountId, body, cause);
  return merchantReply(exchange, submitted, createdStanding);
});

export const GET = merchantRoute(async ({ engine, request, merchantId }) => {
  const query = readQuery(request, listPaymentsQuery);
  const { items, nextCursor } = await listPayments(engine.database, {
    merchantId,
    orderId: query.order_id,
    idempotencyKey: query.idempotency_key && storedKey(query.idempotency_key),
    status: query.status,
    before: query.cursor,
    limit: query.limit ?? DEFAULT_PAGE_SIZE,
  });
  const data = await Promise.all(items.map((payment) => resourceOf(engine, payment)));
  return { status: 200, body: { data, next_cursor: nextCursor } };
});
