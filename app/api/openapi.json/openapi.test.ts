import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Validator } from '@seriousme/openapi-schema-validator';
import openapiTypes, { astToString } from 'openapi-typescript';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { startWholeApi, type WholeApi } from '@/app/api/v1/whole-api.fixtures';
import { apiRoutes } from '@/e2e/api/routes.fixtures';
import { consumerProject } from '@/e2e/support/consumer';
import { type ApiOptions, callApi } from '@/e2e/support/http';
import { projectPath } from '@/lib/cli/project';
import type { OpenApiDocument } from '@/lib/contract/openapi/document';
import { FIELD_NOTES } from '@/lib/contract/openapi/fields';
import { MAX_BODY_BYTES } from '@/lib/contract/requests';
import { startReceiver } from '@/lib/notify/webhooks.fixtures';
import { sendTestEvent } from '@/lib/payments/deliveries';
import { MERCHANT_WEBHOOK } from '@/lib/store/queues';
import { runJobs } from '@/lib/worker/jobs.fixtures';
import { conformanceTo } from './conformance.fixtures';

let t: WholeApi;
let document: OpenApiDocument;
beforeAll(async () => {
  t = await startWholeApi();
  document = (await callApi('GET', `${t.url}/api/openapi.json`)).body;
});
afterAll(() => t.stop());

const CHARGE = { amount: 1_000, currency: 'SAR', source: 'tok_ok' };
const CREATE = 'POST /api/v1/payments';

const operations = () => Object.values(document.paths).flatMap((methods) => Object.values(methods));

function traffic() {
  const conformance = conformanceTo(document, t.url);
  const call = (expected: number | string, line: string, body?: unknown, { headers, ...more }: ApiOptions = {}) =>
    conformance.call(expected, line, {
      body,
      key: randomUUID(),
      headers: { authorization: `Bearer ${t.call.key}`, ...headers },
      ...more,
    });
  return { ...conformance, call };
}

test('it has every route and method under app/api, and no other', async () => {
  const served = (await apiRoutes()).filter((route) => !route.includes('[...unknown]'));
  const documented = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace(/\{(\w+)\}/g, '[$1]')}`),
  );

  expect(documented.sort()).toEqual(served);
  expect(new Set(operations().map(({ operationId }) => operationId)).size).toBe(served.length);
  for (const note of Object.values(FIELD_NOTES)) expect(JSON.stringify(document)).toContain(note);
});

test('it is valid OpenAPI 3.1, and the command prints the same', async () => {
  const validator = new Validator();
  expect(await validator.validate({ ...structuredClone(document) })).toEqual({ valid: true });
  expect(validator.version).toBe('3.1');

  const args = [projectPath('bin/marra.js'), 'openapi', '--server', document.servers[0].url];
  expect(JSON.parse((await promisify(execFile)(process.execPath, args)).stdout)).toEqual(document);
});

test('the replies of every merchant and browser route, and the webhooks that follow, are as it says', async () => {
  const { call, expectRequest, seen } = traffic();
  const receiver = await startReceiver();
  onTestFinished(receiver.stop);
  const endpoint = await call(201, 'POST /api/v1/webhook-endpoints', { url: receiver.url });
  const held = await call(201, CREATE, {
    ...CHARGE,
    capture: 'manual',
    items: [{ name: 'Coffee', unit_amount: 1_000 }],
    customer: { email: 'payer@example.com' },
    metadata: { cart: '7' },
    locale: null,
  });
  const payment = `/api/v1/payments/${held.id}`;
  await call(200, `POST ${payment}/capture`);
  await call(201, `POST ${payment}/refunds`, { amount: 100 });
  // Not by cutting every lookup, which would cut the breaker's ping too and so stop the charges that follow.
  for (const kind of ['refund', 'charge'] as const) await t.sandbox.addFault({ type: 'not_found', kind });
  await call(202, `POST ${payment}/refunds`, { amount: 100 });
  await call(202, CREATE, CHARGE);
  await t.sandbox.clearFaults();
  const opened = { amount: 1_000, currency: 'SAR', cancel_url: 'https://shop.example/cart' };
  await call(200, `POST /api/v1/payments/${(await call(201, CREATE, opened)).id}/cancel`);

  const checkout = `/api/checkout/${(await call(201, CREATE, opened)).checkout_url.split('/').at(-1)}`;
  await call('payment_declined', `POST ${checkout}/attempts`, { attempt: 1, source: 'tok_declined' });
  await call(200, `POST ${checkout}/attempts/2/withdraw`);
  await call(202, `POST ${checkout}/attempts`, { attempt: 3, source: 'tok_3ds' });
  await call('attempt_not_available', `POST ${checkout}/attempts`, { attempt: 3, source: 'tok_ok' });
  await call(200, `POST ${checkout}/attempts/3/action`);
  await call(202, `POST ${checkout}/email`, { email: 'payer@example.com' });
  await call(200, `POST ${checkout}/attempts/3/abandon`);
  await call(200, `POST ${checkout}/cancel`);

  await runJobs(t.engine, MERCHANT_WEBHOOK);
  await sendTestEvent(t.engine, endpoint.id);
  const deliveries = receiver.deliveries.map(({ headers, body }) => ({ headers, event: JSON.parse(body) }));
  expect(deliveries.map(({ event }) => event.type)).toEqual(
    expect.arrayContaining(['payment.succeeded', 'refund.succeeded', 'customer.notice', 'endpoint.test']),
  );
  for (const { headers, event } of deliveries) {
    expectRequest(document.webhooks[event.type === 'endpoint.test' ? 'test' : 'event'].post, headers, event);
  }

  const own = `/api/v1/webhook-endpoints/${endpoint.id}`;
  const lists = ['payments?limit=2', 'events', 'webhook-endpoints', 'risk-hook'].map((name) => `/api/v1/${name}`);
  for (const path of [...lists, payment, `${payment}/timeline`, own, checkout, '/api/health'])
    await call(200, `GET ${path}`);
  await call(200, `PATCH ${own}`, { event_types: ['refund.failed'] });
  await call(200, `POST ${own}/rotate-secret`);
  await call(200, `DELETE ${own}`);
  await call(200, 'POST /api/v1/erasures', { email: 'payer@example.com' });
  await call(200, 'PUT /api/v1/risk-hook', { url: receiver.url });
  await call(200, 'DELETE /api/v1/risk-hook');
  expect(operations().filter(({ tags, operationId }) => tags[0] !== 'Installation' && !seen.has(operationId))).toEqual(
    [],
  );
});

test('each kind of problem is as it says', async () => {
  const { call } = traffic();
  const [key, order] = [randomUUID(), { ...CHARGE, order_id: 'order-1' }];
  const { id } = await call(201, CREATE, order, { key });
  await call(201, CREATE, order, { key });

  await call('malformed_body', CREATE, '{');
  await call('invalid_request', CREATE, { ...CHARGE, amount: 0 });
  await call('idempotency_key_required', CREATE, CHARGE, { key: undefined });
  await call('unauthorized', CREATE, CHARGE, { headers: { authorization: undefined } });
  await call('webhook_not_authentic', 'POST /api/webhooks/sandbox/none', {});
  await call('payment_declined', CREATE, { ...CHARGE, source: 'tok_declined' });
  await call('not_found', 'GET /api/v1/payments/none');
  await call('order_already_has_payment', CREATE, order);
  await call('payment_not_capturable', `POST /api/v1/payments/${id}/capture`);
  await call('unsupported_media_type', CREATE, CHARGE, { headers: { 'content-type': 'text/plain' } });
  await call('idempotency_key_conflict', CREATE, CHARGE, { key });
  await call('amount_too_large', `POST /api/v1/payments/${id}/refunds`, { amount: 1_001 });
  const { checkout_url: page } = await call(200, `GET /api/v1/payments/${id}`);
  vi.spyOn(t.engine.prompts, 'take').mockReturnValueOnce(false);
  await call('rate_limited', `POST /api/checkout/${page.split('/').at(-1)}/attempts/1/action`);
  vi.spyOn(t.engine.store, 'findKey').mockRejectedValueOnce(new TypeError()).mockRejectedValueOnce(new Error());
  await call('internal_error', CREATE, CHARGE);
  await call('temporarily_unavailable', CREATE, CHARGE);
  await call('body_too_large', CREATE, ' '.repeat(MAX_BODY_BYTES + 1), { headers: { connection: 'close' } });
});

test('a client that openapi-typescript makes from it compiles, and pays once', async () => {
  const shop = consumerProject('openapi-fetch', 'openapi-typescript-helpers');
  shop.write('marra.d.ts', astToString(await openapiTypes(JSON.stringify(document))));
  shop.write(
    'pay.ts',
    `import createClient from 'openapi-fetch';
    import type { paths } from './marra.js';

    export async function pay(baseUrl: string, apiKey: string): Promise<string | undefined> {
      const marra = createClient<paths>({ baseUrl, headers: { authorization: 'Bearer ' + apiKey } });
      const { data, error } = await marra.POST('/api/v1/payments', {
        params: { header: { 'Idempotency-Key': 'generated-client' } },
        body: { amount: 4321, currency: 'SAR', source: 'tok_ok' },
      });
      // @ts-expect-error The key is required.
      () => marra.POST('/api/v1/payments', { body: { amount: 1, currency: 'SAR' } });
      return data ? data.reference : error.code;
    }`,
  );
  expect(shop.compile(['pay.ts'], 'nodenext')).toEqual([]);
  const { pay } = await import(/* @vite-ignore */ join(shop.root, 'pay.js'));

  const reference = await pay(t.url, t.call.key);

  expect(await pay(t.url, t.call.key)).toBe(reference);
  await expect.poll(() => t.sandbox.movements(reference)).toMatchObject([{ kind: 'charge', amount: 4_321 }]);
});
