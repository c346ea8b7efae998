import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { startSandboxStandIn } from '@/e2e/stand-ins/sandbox/stand-in';
import type { ApiOptions } from '@/e2e/support/http';
import { query } from '@/e2e/support/postgres';
import type { PaymentResource } from '@/lib/contract/resources';
import { startReceiver } from '@/lib/notify/webhooks.fixtures';
import { ORDER, stackForFile } from './api.fixtures';
import { apiRoutes } from './routes.fixtures';

const { stack, post } = stackForFile({ worker: false });
const ROUTES = await apiRoutes();
const receiver = await startReceiver((response) => response.end('{"decision":"allow"}'));
const provider = await startSandboxStandIn();
afterAll(() => Promise.all([receiver.stop(), provider.stop()]).then(() => {}));

const KEY = randomUUID();
const CUSTOMER = { email: 'theirs@example.com', phone: '+966501234567' };
const CHARGE = { ...ORDER, source: 'tok_ok', order_id: 'the same order', customer: CUSTOMER };

/** What the demo merchant has. `strangerKey` is another merchant's. */
let theirs: { paid: PaymentResource; held: PaymentResource; endpoint: string; event: string; secrets: string[] };
let strangerKey: string;

beforeAll(async () => {
  const paid = (await post('/api/v1/payments', CHARGE, { key: KEY })).body;
  const held = await stack.createPayment({ ...ORDER, source: 'tok_ok', capture: 'manual' });
  const unresolved = "SELECT FROM payments WHERE status NOT IN ('succeeded', 'authorized')";
  await vi.waitFor(async () => expect(await query(stack.databaseUrl, unresolved)).toEqual([]), 60_000);
  const url = `${receiver.url}/theirs`;
  const endpoint = (await post('/api/v1/webhook-endpoints', { url })).body;
  const hook = (await stack.api('PUT', '/api/v1/risk-hook', { body: { url } })).body;
  const event = (await stack.api('GET', '/api/v1/events')).body.data[0].id;
  const secrets = [paid, held].flatMap(({ id, reference, checkout_url }) => [id, reference, checkout_url]);
  theirs = {
    paid,
    held,
    endpoint: endpoint.id,
    event,
    secrets: [...secrets, endpoint.id, endpoint.secret, hook.secret, event, url],
  };
  strangerKey = await stack.addMerchant({
    name: 'sandbox',
    account: provider.account,
    credentials: provider.credentials(provider.url),
  });
});

type Try = [status: number, path: string, options?: ApiOptions];

const byIdAndReference = ({ id, reference }: PaymentResource, action = ''): Try[] =>
  [id, reference].map((name) => [404, `/payments/${name}${action}`]);

/** How a stranger would try each route on what is theirs, and the answer that it must get. */
const TRIES: Record<string, () => Try[]> = {
  'GET /payments': () =>
    ['', '?order_id=the+same+order', `?idempotency_key=${KEY}`, '?status=authorized', `?cursor=${theirs.held.id}`].map(
      (search) => [200, `/payments${search}`],
    ),
  'POST /payments': () => [[201, '/payments', { body: { ...CHARGE, source: undefined }, key: KEY }]],
  'GET /payments/[id]': () => byIdAndReference(theirs.paid),
  'GET /payments/[id]/timeline': () => byIdAndReference(theirs.paid, '/timeline'),
  'POST /payments/[id]/refunds': () => byIdAndReference(theirs.paid, '/refunds'),
  'POST /payments/[id]/capture': () => byIdAndReference(theirs.held, '/capture'),
  'POST /payments/[id]/cancel': () => byIdAndReference(theirs.held, '/cancel'),
  'GET /events': () => [
    [200, '/events'],
    [400, `/events?cursor=${theirs.event}`],
  ],
  'POST /erasures': () => [
    [200, '/erasures', { body: CUSTOMER }],
    [404, '/erasures', { body: { payment: theirs.paid.id } }],
    [404, '/erasures', { body: { payment: theirs.paid.reference } }],
  ],
  'GET /webhook-endpoints': () => [[200, '/webhook-endpoints']],
  'POST /webhook-endpoints': () => [[201, '/webhook-endpoints', { body: { url: receiver.url } }]],
  'GET /webhook-endpoints/[id]': () => [[404, `/webhook-endpoints/${theirs.endpoint}`]],
  'PATCH /webhook-endpoints/[id]': () => [
    [404, `/webhook-endpoints/${theirs.endpoint}`, { body: { url: receiver.url } }],
  ],
  'DELETE /webhook-endpoints/[id]': () => [[404, `/webhook-endpoints/${theirs.endpoint}`]],
  'POST /webhook-endpoints/[id]/rotate-secret': () => [[404, `/webhook-endpoints/${theirs.endpoint}/rotate-secret`]],
  'GET /risk-hook': () => [[200, '/risk-hook']],
  'PUT /risk-hook': () => [[200, '/risk-hook', { body: { url: receiver.url } }]],
  'DELETE /risk-hook': () => [[200, '/risk-hook']],
};

async function allOfTheirs() {
  const [{ merchant_id }] = await query(stack.databaseUrl, 'SELECT merchant_id FROM payments WHERE id = $1', [
    theirs.paid.id,
  ]);
  const rows = (table: string, where: string) =>
    `(SELECT json_agg(t ORDER BY t::text) FROM ${table} t WHERE ${where}) AS ${table}`;
  const tables = [
    ...['payments', 'ledger_transfers', 'webhook_endpoints', 'risk_hooks'].map((table) =>
      rows(table, 'merchant_id = $1'),
    ),
    ...['operations', 'events', 'idempotency_keys'].map((table) =>
      rows(table, 'payment_id IN (SELECT id FROM payments WHERE merchant_id = $1)'),
    ),
  ];
  return [await query(stack.databaseUrl, `SELECT ${tables}`, [merchant_id]), await stack.movements()];
}

test('the table has every route of the merchant API', () => {
  const merchantRoutes = ROUTES.filter((route) => route.includes(' /api/v1/') && !route.endsWith('openapi.json'));

  expect(Object.keys(TRIES).sort()).toEqual(merchantRoutes.map((route) => route.replace('/api/v1', '')).sort());
});

test.each(Object.entries(TRIES))('%s shows and changes nothing of another merchant’s', async (route, tries) => {
  const before = await allOfTheirs();
  for (const [status, path, options] of tries()) {
    const send = (authorization?: string) =>
      stack.api(route.split(' ')[0], `/api/v1${path}`, { key: randomUUID(), ...options, headers: { authorization } });
    const reply = await send(`Bearer ${strangerKey}`);

    expect([path, reply.status, reply.headers.get('idempotent-replayed')]).toEqual([path, status, null]);
    expect(theirs.secrets.filter((secret) => JSON.stringify(reply.body).includes(secret))).toEqual([]);
    expect((await send()).status).toBe(401);
  }
  expect(await allOfTheirs()).toEqual(before);
});

test('neither a reference nor an id opens anything of the customer’s side', async () => {
  const before = await allOfTheirs();
  const pages = ['GET /pay/[token]', 'GET /return/[token]', 'GET /return/[token]/status'];
  for (const route of [...ROUTES.filter((known) => known.includes('[token]')), ...pages]) {
    for (const name of [theirs.held.reference, theirs.held.id]) {
      const [method, path] = route.replace('[token]', name).replace('[number]', '1').split(' ');
      const reply = await stack.api(method, path, { key: randomUUID(), headers: { authorization: undefined } });

      expect([route, reply.status]).toEqual([route, 404]);
      expect(JSON.stringify(reply.body)).not.toContain(theirs.held.checkout_url.split('/').at(-1));
    }
  }
  expect(await allOfTheirs()).toEqual(before);
});
