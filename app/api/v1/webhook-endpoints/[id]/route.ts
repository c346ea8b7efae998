import { updateEndpointRequest } from '@/lib/contract/webhook-endpoints';
import { endpointRoute, requireAllowedUrl } from '@/lib/http/endpoints';
import { readBody } from '@/lib/http/input';

export const GET = endpointRoute(({ engine }, own) => engine.endpoints.find(own));

export const PATCH = endpointRoute(async ({ engine, request }, own) => {
  const body = await readBody(request, updateEndpointRequest);
  if (body.url) await requireAllowedUrl(engine, body.url);
  return engine.endpoints.update(own, body);
});

export const DELETE = endpointRoute(({ engine }, own) => engine.endpoints.delete(own));
