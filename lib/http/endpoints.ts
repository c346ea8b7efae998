import type { EndpointResource } from '@/lib/contract/webhook-endpoints';
import type { OwnEndpoint } from '@/lib/notify/endpoints';
import type { Engine } from '@/lib/payments/engine';
import { type MerchantExchange, merchantRoute } from './merchant';
import { namingFields, WrongRequest } from './problem';
import type { RouteHandler } from './route';

const ENDPOINT_ID = /^whe_[0-9a-f]{28}$/;

/** A route about one of the merchant's own endpoints. `act` answers null if it has no such endpoint. */
export function endpointRoute(
  act: (exchange: MerchantExchange, own: OwnEndpoint) => Promise<EndpointResource | null>,
): RouteHandler<{ id: string }> {
  return merchantRoute(async (exchange) => {
    const { merchantId, params } = exchange;
    const endpoint = ENDPOINT_ID.test(params.id) && (await act(exchange, { id: params.id, merchantId }));
    if (!endpoint) throw new WrongRequest('not_found');
    return { status: 200, body: endpoint };
  });
}

export async function requireAllowedUrl({ endpoints }: Engine, url: string): Promise<void> {
  const message = await endpoints.objectionTo(url);
  if (message) throw new WrongRequest('invalid_request', namingFields([{ field: 'url', message }]));
}
