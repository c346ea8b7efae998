import { emptyRequest } from '@/lib/contract/requests';
import { endpointRoute } from '@/lib/http/endpoints';
import { readBody } from '@/lib/http/input';

export const POST = endpointRoute(async ({ engine, request }, own) => {
  await readBody(request, emptyRequest);
  return engine.endpoints.rotate(own);
});
