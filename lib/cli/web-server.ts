import { createServer, type Server, type ServerResponse } from 'node:http';
import { finished } from 'node:stream/promises';
import { MINUTE_MS, SECOND_MS } from '@/lib/domain/limits';
import type { Listener } from '@/lib/http/hot-route';
import { Places } from '@/lib/http/limits/places';
import { CLIENT_ADDRESS_HEADER, ownServer } from '@/lib/platform/own-server';
import { Roster } from '@/lib/platform/roster';
import type { Settings } from '@/lib/platform/settings';
import { subscriberOf } from '@/lib/platform/subscriber';
import { clientAddress } from './client-address';
import { listen } from './ports';

const MAX_HEADER_BYTES = 16 * 1024;
const HEADERS_TIMEOUT_MS = 20_000;
const TIMEOUT_CHECK_MS = 1_000;
/** Longer than the 60 s of common proxies, so that it is they who close an idle connection, never mid-request. */
const KEEP_ALIVE_MS = 65_000;
/** With no byte either way, as when a caller has stopped reading. The largest import is answered well within it. */
const SILENCE_MS = 10 * MINUTE_MS;

export interface WebServer {
  /** Stops accepting at once, and resolves when every request already accepted has its reply. */
  close(): Promise<void>;
}

/** A proxy's connections are everyone's, so behind one no address has a share. */
function limitConnections(server: Server, most: number, isBehindProxy: boolean): void {
  const open = new Places(most, isBehindProxy ? 1 : 1 / 2);
  server.on('connection', (socket) => {
    const holder = subscriberOf(socket.remoteAddress ?? '');
    if (open.isFull || open.hasItsShare(holder)) return void socket.destroy();
    open.add(holder, 1);
    socket.once('close', () => open.add(holder, -1));
  });
}

export async function startWebServer(
  { host, port, trustedProxies, limits }: Pick<Settings, 'host' | 'port' | 'trustedProxies' | 'limits'>,
  handle: Listener,
): Promise<WebServer> {
  ownServer().isInFront = true;
  const unanswered = new Roster<ServerResponse>();
  const requestTimeout = limits.receiveSeconds * SECOND_MS;
  const options = {
    maxHeaderSize: MAX_HEADER_BYTES,
    headersTimeout: Math.min(HEADERS_TIMEOUT_MS, requestTimeout),
    requestTimeout,
    connectionsCheckingInterval: TIMEOUT_CHECK_MS,
    keepAliveTimeout: KEEP_ALIVE_MS,
  };
  const server = createServer(options, (request, response) => {
    // A pipelined reply has no connection until its turn, and never closes if that does not come.
    const track = (): void => void response.on('close', unanswered.add(response));
    if (response.socket) track();
    else response.once('socket', track);
    const { headers, socket } = request;
    const forwardedFor = headers['x-forwarded-for']?.toString();
    headers[CLIENT_ADDRESS_HEADER] = clientAddress(socket.remoteAddress ?? '', forwardedFor, trustedProxies);
    // A cut connection claims nothing, and the caller resends with the same key.
    if (server.listening) handle(request, response).catch(() => response.destroy());
    else response.destroy();
  });
  // Node drops headers past a count without a word, and the last is the one that a proxy of ours wrote.
  server.maxHeadersCount = 0;
  server.timeout = SILENCE_MS;
  limitConnections(server, limits.connections, trustedProxies > 0);
  await listen(server, { host, port, setting: 'PORT' });
  return {
    async close(): Promise<void> {
      server.close();
      await Promise.allSettled(unanswered.list().map((response) => finished(response)));
    },
  };
}
