import { createEndpointRequest, MAX_ENDPOINTS } from '@/lib/contract/webhook-endpoints';
import { requireAllowedUrl } from '@/lib/http/endpoints';
import { readBody } from '@/lib/http/input';
import { merchantRoute } from '@/lib/http/merchant';
import { WrongRequest } from '@/lib/http/problem';

export const POST = merchantRoute(async ({ engine, request, merchantId }) => {
  const body = await readBody(request, createEndpointRequest);
  await requireAllowedUrl(engine, body.url);
  const endpoint = await engine.endpoints.create(merchantId, body);
  if (!endpoint) throw new WrongRequest('too_many_endpoints', { detail: `The limit is ${MAX_ENDPOINTS}` });
  return { status: 201, body: endpoint };
});

export const GET = merchantRoute(async ({ engine, merchantId }) => ({
  status: 200,
  body: { data: await engine.endpoints.list(merchantId), next_cursor: null },
}));
