import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import { apiRoutes, type Sandbox } from './api';
import { challengeRoutes } from './challenge';
import { faultRoutes, outsideRoutes } from './control';
import { Courier } from './courier';
import { Faults, sharedAbortController } from './faults';
import type { NodeEnv } from './input';
import { Refusal } from './refusal';
import { Store } from './store';
import { tokenRoutes } from './tokens';
import { Webhooks } from './webhooks';

interface SandboxOptions {
  /** Zero takes any free port. */
  port: number;
  host: string;
  /** Where browsers reach the sandbox, if not at the address that it listens on. */
  publicUrl?: string;
  dataDir: string;
  /** The one origin beyond this machine that webhooks may go to. */
  webhookOrigin?: string;
}

interface RunningSandbox {
  url: string;
  stop(): Promise<void>;
}

/** Longer than clients keep an idle connection, so that a request never meets one as it closes. */
const KEEP_ALIVE_MS = 65_000;
/** Room for a burst in which every call opens a connection. */
const LISTEN_BACKLOG = 4_096;

function createApp(sandbox: Sandbox): Hono<NodeEnv> {
  const { store, faults, stopped } = sandbox;
  return new Hono<NodeEnv>()
    .get('/health', (c) => c.json({ status: 'ok' }))
    .get('/movements', (c) => c.json({ data: store.movements.list(c.req.query('reference')) }))
    .get('/held', (c) => c.json({ amount: store.held(c.req.query('reference') ?? '') }))
    .route('/v1/tokens', tokenRoutes(store))
    .route('/v1', apiRoutes(sandbox))
    .route('/3ds', challengeRoutes(store))
    .route('/faults', faultRoutes(faults))
    .route('/outside', outsideRoutes(store))
    .notFound((c) => c.json(new Refusal(404, 'unknown_route').body, 404))
    .onError((error, c) => {
      if (error instanceof Refusal) return c.json(error.body, error.status);
      if (stopped.aborted) return RESPONSE_ALREADY_SENT;
      console.error(error.stack);
      return c.json({ error: { code: 'internal_error' } }, 500);
    });
}

export async function startSandbox(options: SandboxOptions): Promise<RunningSandbox> {
  const { port, host, publicUrl, dataDir, webhookOrigin } = options;
  // The port comes first, so that a second start by mistake fails before it touches the journal.
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  await once(server.listen({ port, host, backlog: LISTEN_BACKLOG }), 'listening');
  const url = `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;

  let store: Store;
  try {
    store = new Store(dataDir);
  } catch (error) {
    server.close();
    throw error;
  }
  const stopping = sharedAbortController();
  const faults = new Faults();
  const app = createApp({
    store,
    faults,
    webhooks: new Webhooks(store, faults, new Courier(stopping.signal, webhookOrigin), stopping.signal),
    publicUrl: (publicUrl ?? url).replace(/\/$/, ''),
    stopped: stopping.signal,
  });
  // The sandbox may share a process with the code under test, whose `Request` and `Response` must stay real.
  server.on('request', getRequestListener(app.fetch, { overrideGlobalObjects: false }));

  return {
    url,
    async stop(): Promise<void> {
      if (stopping.signal.aborted) return;
      stopping.abort();
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
      store.close();
    },
  };
}
