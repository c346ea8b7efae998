import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { startApi } from '@/app/api/v1/api.fixtures';
import { callApi } from '@/e2e/support/http';
import { MINUTE_MS } from '@/lib/domain/limits';
import { startReceiver } from '@/lib/notify/webhooks.fixtures';
import { beginAttempt } from '@/lib/payments/attempts';
import { createEngine } from '@/lib/payments/engine';
import { keyed } from '@/lib/payments/engine.fixtures';
import * as riskHook from './route';

const says = (decision: string) => (response: ServerResponse) => response.end(JSON.stringify({ decision }));

let t: Awaited<ReturnType<typeof startApi>>;
let hook: Awaited<ReturnType<typeof startReceiver>>;
let secret: string;

beforeAll(async () => {
  t = await startApi({ '/api/v1/risk-hook': riskHook });
  hook = await startReceiver();
});
beforeEach(async () => {
  t.patience.isOn = true;
  Object.assign(hook, { answer: says('allow'), deliveries: [] });
  await t.call('DELETE', '/risk-hook');
  ({ secret } = (await t.call('PUT', '/risk-hook', { url: hook.url })).body);
});
afterAll(async () => {
  hook.stop();
  await t.stop();
});

function charge(key = randomUUID()) {
  const body = { amount: 1000, currency: 'SAR', source: 'tok_ok', metadata: { cart: '7' } };
  return callApi('POST', `${t.url}/api/v1/payments`, { body, key, headers: { authorization: `Bearer ${t.call.key}` } });
}

test('a hook is stored encrypted, keeps its secret until given another, and can be removed', async () => {
  const stored = JSON.stringify(await t.engine.database.prisma.riskHook.findMany());
  expect([stored.includes(secret), stored.includes(hook.url)]).toEqual([false, false]);
  expect((await t.call('GET', '/risk-hook')).body).toEqual({ url: hook.url });

  const url = `${hook.url}/v2`;
  const own = `whsec_${Buffer.alloc(32, 7).toString('base64')}`;
  expect((await t.call('PUT', '/risk-hook', { url })).body).toEqual({ url, secret });
  expect((await t.call('PUT', '/risk-hook', { url, secret: own })).body).toEqual({ url, secret: own });
  expect((await t.call('PUT', '/risk-hook', { url, secret: 'short' })).status).toBe(400);
  expect((await t.call('PUT', '/risk-hook', { url: 'not a url' })).status).toBe(400);

  await t.call('DELETE', '/risk-hook');
  expect((await t.call('GET', '/risk-hook')).body).toEqual({ url: null });
  expect([(await charge()).status, hook.deliveries.length]).toEqual([201, 0]);
});

test('the question is signed, and a block is a recorded decline that moves nothing', async () => {
  expect((await charge()).status).toBe(201);
  const [{ body, headers }] = hook.deliveries;
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({
    type: 'risk.check',
    data: { amount: 1000, currency: 'SAR', attempt: 1, metadata: { cart: '7' } },
  });

  hook.answer = says('block');
  const blocked = await charge();
  expect(blocked).toMatchObject({ status: 402, body: { failure: { code: 'risk_blocked' } } });
  expect(await t.moved(blocked.body.payment)).toEqual([]);
});

test.each<[string, (response: ServerResponse) => unknown]>([
  ['an error', (response) => says('allow')(Object.assign(response, { statusCode: 500 }))],
  ['a redirect', (response) => response.writeHead(307, { location: hook.url }).end()],
  ['an empty body', (response) => response.end()],
  ['another word', says('review')],
  ['a reset', (response) => response.destroy()],
  ['a reply that never ends', (response) => response.write('{"decision":"allow"}')],
])('%s stops new charges, and leaves the merchant its key', async (_what, answer) => {
  t.patience.isOn = false;
  hook.answer = answer;
  const key = randomUUID();
  const before = (await t.sandbox.movements()).length;

  expect(await charge(key)).toMatchObject({ status: 503, body: { code: 'risk_unavailable', retry: 'same_key' } });
  expect((await t.attempt(await t.create())).payment).toMatchObject({
    status: 'open',
    operations: [{ status: 'failed', failureCode: 'risk_unavailable', sends: 0 }],
  });
  expect(await t.sandbox.movements()).toHaveLength(before);
  t.patience.isOn = true;
  hook.answer = says('allow');
  expect((await charge(key)).status).toBe(201);
});

test('settings that cannot be read stop new charges too', async () => {
  await t.engine.database.prisma.riskHook.updateMany({ data: { target: 'v1.damaged' } });

  expect(await charge()).toMatchObject({ status: 503, body: { code: 'risk_unavailable' } });
});

test('in live mode a hook on loopback is never called', async () => {
  const live = createEngine({ ...t.parts, settings: { ...t.parts.settings, mode: 'live' } });
  const { payment } = await t.on({ ...live, accounts: t.engine.accounts }).attempt(await t.create());

  expect([payment.operations[0].failureCode, hook.deliveries]).toEqual(['risk_unavailable', []]);
});

test('while it is down, reads, replays, refunds, captures and resolution go on without it', async () => {
  const key = randomUUID();
  const paid = (await charge(key)).body;
  const held = await t.create({ source: 'tok_ok', capture: 'manual' });
  t.proxy.cutReply({ method: 'POST', path: '/v1/charges' });
  const lookups = t.proxy.answer({ path: '/v1/charges/lookup', count: Number.POSITIVE_INFINITY }, 503);
  const unknown = await t.create({ source: 'tok_ok' });
  expect(unknown.status).toBe('verifying');
  Object.assign(hook, { answer: (response: ServerResponse) => response.destroy(), deliveries: [] });
  lookups.release();

  expect((await t.call('GET', '/payments')).status).toBe(200);
  expect(await charge(key)).toMatchObject({ status: 201, body: { id: paid.id } });
  expect((await t.request(paid, { type: 'refund', amount: null })).payment.amountRefunded).toBe(1000);
  expect((await t.request(held, { type: 'capture', amount: null })).payment.status).toBe('succeeded');
  await t.workAfter(MINUTE_MS);
  expect((await t.load(unknown)).status).toBe('succeeded');
  expect(hook.deliveries).toEqual([]);
});

test('copies of a request, and a race that it loses, ask once', async () => {
  const stale = await t.create();
  await t.engine.database.prisma.payment.update({ where: { id: stale.id }, data: { version: { increment: 1 } } });
  const cause = keyed();
  await Promise.all(Array.from({ length: 20 }, () => t.attempt(stale, 'tok_ok', cause)));

  expect([await t.moved(stale), hook.deliveries.length]).toEqual([[['charge', 1000]], 1]);
});

test('an attempt that would be refused anyway does not ask', async () => {
  const payment = await t.create();
  const wrongNumber = await beginAttempt(t.engine, payment, { attempt: 3, source: 'tok_ok' }, keyed());
  const tooLate = { attempt: 1, source: 'tok_ok', not_after: new Date(0).toISOString() };

  expect(wrongNumber).toMatchObject({ refusal: 'attempt_not_available' });
  expect(await beginAttempt(t.engine, payment, tooLate, keyed())).toMatchObject({ refusal: 'attempt_expired' });
  expect(hook.deliveries).toEqual([]);
});
