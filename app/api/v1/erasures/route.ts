import { erasureRequest } from '@/lib/contract/erasure';
import { readBody } from '@/lib/http/input';
import { merchantRoute } from '@/lib/http/merchant';
import { WrongRequest } from '@/lib/http/problem';
import { eraseMatching } from '@/lib/support/erasure';

export const POST = merchantRoute(async ({ engine, request, merchantId, cause }) => {
  const body = await readBody(request, erasureRequest);
  const erasure = await eraseMatching(engine.database, body, { cause, merchantId });
  if (body.payment && erasure.erased.length + erasure.in_progress.length === 0) throw new WrongRequest('not_found');
  return { status: 200, body: erasure };
});
