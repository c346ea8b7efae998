import { attemptRequest } from '@/lib/contract/requests';
import { customerRoute } from '@/lib/http/customer';
import { readKeyed } from '@/lib/http/idempotency-key';
import { keyedReply, operationStanding } from '@/lib/http/replies';
import { beginAttempt } from '@/lib/payments/attempts';
import { checkoutOf } from '@/lib/payments/checkout-page';
import { trustedAddress } from '@/lib/platform/own-server';

export const POST = customerRoute(async (exchange) => {
  const { engine, payment, request } = exchange;
  const { body, cause } = await readKeyed(exchange, 'attempts', attemptRequest);
  const submitted = await beginAttempt(engine, payment, body, cause, trustedAddress(request.headers));
  return keyedReply(exchange, submitted, operationStanding(201, 'payment_declined'), async (latest) => ({
    payment: await checkoutOf(engine, latest),
    location: `${engine.publicUrl}/api/checkout/${latest.token}`,
  }));
});
