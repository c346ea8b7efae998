import { randomUUID } from 'node:crypto';
import { connect } from 'node:net';
import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { damaged, hostileText, mutatedJson, seeded } from '@/e2e/support/hostile';
import { query } from '@/e2e/support/postgres';
import { erasureRequest } from '@/lib/contract/erasure';
import * as requests from '@/lib/contract/requests';
import { riskHookRequest } from '@/lib/contract/risk-hook';
import { createEndpointRequest, listEventsQuery, updateEndpointRequest } from '@/lib/contract/webhook-endpoints';
import { startReceiver } from '@/lib/notify/webhooks.fixtures';
import { checkoutPath, ORDER, stackForFile } from './api.fixtures';
import { fromSchema, type Samples } from './from-schema.fixtures';
import { apiRoutes } from './routes.fixtures';

const { stack, post } = stackForFile({ worker: false });
const ROUTES = await apiRoutes();
// The only address that a generated request can give Marra to call.
const merchant = await startReceiver((response) => response.end('{"decision":"allow"}'));
afterAll(() => void merchant.stop());

/** Of the body or, for a GET, the query. A route that is not here is sent nonsense all the same. */
const SCHEMAS = {
  'POST /api/v1/payments': requests.createPaymentRequest,
  'GET /api/v1/payments': requests.listPaymentsQuery,
  'POST /api/v1/payments/[id]/refunds': requests.refundRequest,
  'POST /api/v1/payments/[id]/capture': requests.amountRequest,
  'GET /api/v1/payments/[id]/timeline': requests.timelineQuery,
  'GET /api/v1/events': listEventsQuery,
  'POST /api/v1/erasures': erasureRequest,
  'PUT /api/v1/risk-hook': riskHookRequest,
  'POST /api/v1/webhook-endpoints': createEndpointRequest,
  'PATCH /api/v1/webhook-endpoints/[id]': updateEndpointRequest,
  'GET /api/checkout/[token]': requests.pollQuery,
  'POST /api/checkout/[token]/attempts': requests.attemptRequest,
  'POST /api/checkout/[token]/email': requests.resultEmailRequest,
};

const address = fc.constant(`${merchant.url}/a`);
const SAMPLES: Samples = {
  ...{ url: address, return_url: address, cancel_url: address },
  currency: fc.constantFrom('SAR', ' kwd', 'JPY'),
  locale: fc.constantFrom('ar', 'EN', null),
  source: fc.constantFrom('tok_ok', 'tok_declined', 'tok_3ds', 'tok_unheard_of'),
  method: fc.constant('card'),
  attempt: fc.oneof(fc.constantFrom(1, 2), fc.maxSafeNat()),
  not_after: fc.constantFrom('2099-01-01T00:00:00Z', '0000-01-01T00:00:00+23:59', '9999-12-31T23:59:59.999999Z'),
  items: fc.oneof(
    { weight: 4, arbitrary: fc.constant([]) },
    fc.constant([{ name: 'بن', quantity: 2, unit_amount: -5 }]),
  ),
  metadata: fc.dictionary(fc.constantFrom('a', 'constructor', 'مفتاح'), fc.string({ unit: 'grapheme' })),
  email: fc.emailAddress(),
  phone: fc.constantFrom('+966 50 123 4567', '٠٥٠١٢٣٤٥٦٧'),
  limit: fc.integer({ min: 1, max: 100 }),
  after_version: fc.constant(0),
};

const ESCAPES = [
  '%',
  '%zz',
  '%00',
  '%0a',
  '%2f',
  '%5c',
  '%25',
  '%ff',
  '%c0%af',
  '%e0%a4%a',
  '%ed%a0%80',
  '%f0%9f%98%80',
];
const escaped = fc.oneof(
  fc.constantFrom(...ESCAPES, 'x'.repeat(4_000), '9'.repeat(30), '__proto__'),
  hostileText.map((text) => encodeURIComponent(text.toWellFormed().slice(0, 300))),
);
const mostly = <Value>(usual: fc.Arbitrary<Value>, odd: fc.Arbitrary<Value>) =>
  fc.oneof({ weight: 5, arbitrary: usual }, odd);

function requestsTo(route: string) {
  const good = fromSchema(SCHEMAS[route] ?? requests.emptyRequest, SAMPLES);
  const json = good.map((value) => JSON.stringify(value));
  const goodQuery = route.startsWith('GET') ? good.map((value) => `${new URLSearchParams(value)}`) : fc.constant('');
  return fc.record({
    /** Added to the end of each of the path's parameters. */
    suffix: mostly(fc.constant(''), escaped),
    search: mostly(
      goodQuery,
      fc
        .tuple(goodQuery, fc.constantFrom('', '&', '&limit=', '&cursor=', '&order_id='), escaped)
        .map((parts) => parts.join('')),
    ),
    key: mostly(
      fc.constant(null),
      damaged(fc.constantFrom('"a quoted key";a=1', 'a bare key')).map((key) => key.replace(/[^ -~\xa0-\xff]/g, '')),
    ),
    body: fc.oneof(
      { weight: 3, arbitrary: json },
      { weight: 5, arbitrary: mutatedJson(good) },
      fc.tuple(json, fc.nat()).map(([text, at]) => text.slice(0, at % text.length)),
      json.map((text) => Buffer.concat([Buffer.from(text.slice(0, 2)), Buffer.of(0xff), Buffer.from(text.slice(2))])),
    ),
  });
}

/** Real values for a route's parameters, in a state where the route has something to do. */
async function parametersOf(route: string): Promise<Record<string, string>> {
  if (route.includes('webhook-endpoints/[id]')) {
    await query(stack.databaseUrl, 'DELETE FROM webhook_endpoints');
    return { id: (await post('/api/v1/webhook-endpoints', { url: merchant.url })).body.id };
  }
  const source = route.includes('[token]') ? undefined : 'tok_ok';
  const payment = await stack.createPayment({ ...ORDER, source, capture: route.endsWith('capture') ? 'manual' : null });
  const [{ id: account }] = await query(stack.databaseUrl, 'SELECT id FROM provider_accounts');
  return { id: payment.id, token: checkoutPath(payment).split('/')[3], number: '1', provider: 'sandbox', account };
}

const SETTINGS = `SELECT (SELECT json_agg(e ORDER BY id) FROM webhook_endpoints e) AS endpoints,
  (SELECT json_agg(h) FROM risk_hooks h) AS hooks`;
/** A refusal of these stores nothing. The others answer a well-formed request, and may be stored under its key. */
const WRONG = [400, 401, 404, 413, 415];

test.each(ROUTES)('%s: no request gets a 5xx, and a wrong one writes nothing', async (route) => {
  const [method, pattern] = route.split(' ');
  const parameters = await parametersOf(route);
  const wrong = { ids: [], keys: [] };
  let accepted = 0;

  await fc.assert(
    fc.asyncProperty(requestsTo(route), async ({ suffix, search, key: oddKey, body }) => {
      const path = pattern.replace(/\[\W*(\w+)\]/g, (_, name) => (parameters[name] ?? 'x') + suffix);
      const key = oddKey ?? randomUUID();
      const headers = {
        authorization: `Bearer ${stack.apiKey}`,
        'content-type': 'application/json',
        'idempotency-key': key,
      };
      const changesSettings = method !== 'GET' && /hook/.test(route);
      const before = changesSettings && (await query(stack.databaseUrl, SETTINGS));
      const reply = await fetch(`${stack.url}${path}?${search}`, {
        method,
        headers,
        body: method === 'GET' ? null : body,
      });
      const text = await reply.text();

      expect(reply.status, text).toBeLessThan(500);
      if (!WRONG.includes(reply.status)) return void accepted++;
      if (/^\/api\/(v1|checkout)\//.test(path)) expect(JSON.parse(text)).toMatchObject({ retry: 'after_fix' });
      wrong.ids.push(reply.headers.get('request-id'));
      if (oddKey === null) wrong.keys.push(key);
      if (changesSettings) expect(await query(stack.databaseUrl, SETTINGS)).toEqual(before);
    }),
    {
      ...seeded(route === 'POST /api/v1/payments' ? 300 : route in SCHEMAS ? 60 : 20, crc32(route) % 1_000),
      endOnFailure: true,
    },
  );

  if (route in SCHEMAS) expect(Math.min(accepted, wrong.ids.length)).toBeGreaterThan(0);
  const strays = `SELECT request_id FROM events WHERE request_id = ANY ($1)
    UNION ALL SELECT key FROM idempotency_keys WHERE key = ANY ($2)
    UNION ALL SELECT id FROM payments p WHERE NOT EXISTS (SELECT FROM idempotency_keys WHERE payment_id = p.id)
      OR NOT EXISTS (SELECT FROM events WHERE payment_id = p.id AND type = 'payment.created')`;
  expect(await query(stack.databaseUrl, strays, [wrong.ids, wrong.keys])).toEqual([]);
});

test('every schema above belongs to a route', () => {
  expect(ROUTES).toEqual(expect.arrayContaining(Object.keys(SCHEMAS)));
});

test.each(['/pay/', '/return/', '/shop/orders/', '/console/payments/', '/'])(
  'no odd address under %s gets a 5xx',
  async (base) => {
    for (const odd of ESCAPES) {
      const reply = await fetch(`${stack.url}${base}${odd}?a=${odd}`, { redirect: 'manual' });
      expect(reply.status, `${odd} ${(await reply.text()).slice(0, 100)}`).toBeLessThan(500);
    }
  },
);

test.each([
  ['an amount given twice', '{"amount":100,"currency":"SAR","amount":900}'],
  ['the same, spelled with an escape', '{"amount":100,"currency":"SAR","\\u0061mount":900}'],
  ['a hundred thousand mistakes', `{"amount":100,"currency":"SAR","items":[${Array(100_000).fill(0)}]}`],
])('%s is refused as a whole', async (_name, body) => {
  expect(await post('/api/v1/payments', body)).toMatchObject({ status: 400, body: { errors: [{ field: 'body' }] } });
});

// Marra's own server reads the first, and Next the second.
test.each(['/api/v1/payments', '/api/v1/erasures'])('a body that never ends is refused by %s', async (path) => {
  const { hostname, port } = new URL(stack.url);
  const socket = connect(Number(port), hostname).on('error', () => {});
  const head = [`POST ${path} HTTP/1.1`, 'host: marra', `authorization: Bearer ${stack.apiKey}`];
  socket.write([...head, `idempotency-key: ${randomUUID()}`, 'transfer-encoding: chunked', '', ''].join('\r\n'));
  for (let chunk = 0; chunk < 5; chunk++) socket.write(`10000\r\n${' '.repeat(0x10000)}\r\n`);

  const reply = await new Promise((resolve) => socket.once('data', resolve));
  socket.destroy();
  expect(String(reply)).toMatch(/^HTTP\/1.1 413/);
});
