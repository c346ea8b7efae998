import { once } from 'node:events';
import { createServer, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { reservePort } from '@/e2e/support/ports';
import { eventResource } from '@/lib/contract/events';

export interface Delivery {
  headers: Record<string, string>;
  body: string;
}

export async function listen(listener: RequestListener) {
  // A server that closes idle connections would, after a stall, close one with a request waiting unread.
  const server = createServer({ keepAliveTimeout: 0 }, listener);
  await once(server.listen(await reservePort(), '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, stop };
}

/** A merchant's server on loopback. A test may change how it answers. */
export async function startReceiver(answer: (response: ServerResponse) => unknown = (response) => response.end()) {
  const state = { answer, deliveries: [] as Delivery[] };
  const listening = await listen(async (request, response) => {
    state.deliveries.push({ headers: request.headers as Delivery['headers'], body: await text(request) });
    state.answer(response);
  });
  return Object.assign(state, listening);
}

/** Throws unless the signature holds and the body has the published shape. */
export function verified(secret: string, delivery: Delivery | undefined) {
  return eventResource.parse(new Webhook(secret).verify(delivery?.body ?? '', delivery?.headers ?? {}));
}
