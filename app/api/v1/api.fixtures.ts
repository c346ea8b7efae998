import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { type ApiOptions, callApi } from '@/e2e/support/http';
import type { Traits } from '@/lib/domain/outcome';
import { listen } from '@/lib/notify/webhooks.fixtures';
import { startTestEngine } from '@/lib/payments/engine.fixtures';
import { perProcess } from '@/lib/platform/per-process';
import { createApiKey } from '@/lib/store/merchants';
import * as events from './events/route';
import * as payments from './payments/route';
import * as rotation from './webhook-endpoints/[id]/rotate-secret/route';
import * as endpoint from './webhook-endpoints/[id]/route';
import * as endpoints from './webhook-endpoints/route';

const ROUTES = {
  '/api/v1/events': events,
  '/api/v1/payments': payments,
  '/api/v1/webhook-endpoints': endpoints,
  '/api/v1/webhook-endpoints/:id': endpoint,
  '/api/v1/webhook-endpoints/:id/rotate-secret': rotation,
};

/** Route handlers over real HTTP, without a Next build. They share the process's engine, so start one in a file. */
export async function startApi(moreRoutes: Record<string, object> = {}, traits: Partial<Traits> = {}) {
  const t = await startTestEngine(traits);
  perProcess('engine', () => t.engine)();
  const app = new Hono();
  for (const [path, handlers] of Object.entries({ ...ROUTES, ...moreRoutes })) {
    for (const [method, handle] of Object.entries(handlers)) {
      app.on(method, path, ({ req }) => handle(req.raw, { params: Promise.resolve(req.param()) }));
    }
  }
  const serve = () => listen(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  const web = await serve();

  async function clientOf(merchantId: string) {
    const key = await createApiKey(t.engine.database, merchantId, 'sandbox');
    const call = (method: string, path: string, body?: ApiOptions['body']) =>
      callApi(method, `${web.url}/api/v1${path}`, { body, headers: { authorization: `Bearer ${key}` } });
    return Object.assign(call, { key });
  }

  async function stop() {
    web.stop();
    await t.stop();
  }

  return { ...t, url: web.url, serve, clientOf, call: await clientOf(t.merchantId), stop };
}
