import { statusOnly } from '@/app/(checkout)/return/[operation]/status-only';
import { WrongRequest } from '@/lib/http/problem';
import { route } from '@/lib/http/route';
import { checkoutOf } from '@/lib/payments/checkout-page';

/** What the return page polls in a browser that has lost its token. It reads the database, never the provider. */
export const GET = route<{ operation: string }>(async ({ engine, params }) => {
  const payment = await engine.store.loadPayment({ operationId: params.operation });
  if (!payment) throw new WrongRequest('not_found');
  return { status: 200, body: statusOnly(await checkoutOf(engine, payment)) };
});
