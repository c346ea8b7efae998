import { rmSync } from 'node:fs';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { startApi } from '@/app/api/v1/api.fixtures';
import { callApi } from '@/e2e/support/http';
import { testFolder } from '@/e2e/support/postgres';
import { DAY_MS, HOUR_MS } from '@/lib/domain/limits';
import { reload } from '@/lib/payments/change';
import { dataPath } from '@/lib/platform/data-folder';
import { writeDemoCredentials } from '@/lib/platform/demo';
import { settings } from '@/lib/platform/settings';
import { MERCHANT_WEBHOOK } from '@/lib/store/queues';
import { runJobs } from '@/lib/worker/jobs.fixtures';
import { keepEndpoint } from './endpoint';
import { newCart, placeOrder } from './orders';
import { readState } from './state';
import { availableStock, SHELF } from './stock';
import * as webhook from './webhook/route';

let t: Awaited<ReturnType<typeof startApi>>;
beforeAll(async () => {
  t = await startApi({ '/shop/webhook': webhook });
  settings().dataDir = testFolder();
  writeDemoCredentials(settings().dataDir, { api_key: t.call.key, operator: { email: '', password: '' } });
});
beforeEach(() => {
  settings().localUrl = t.url;
  rmSync(dataPath(settings().dataDir, 'shop'), { force: true });
});
afterAll(() => t.stop());

const left = () => availableStock().khawlani;
const deliver = () => runJobs(t.engine, MERCHANT_WEBHOOK);
const cartOf = (khawlani: number) => ({ ...newCart(), khawlani });

async function order(cart = cartOf(3)) {
  const placed = await placeOrder(cart, 'en');
  if (typeof placed === 'string') throw new Error(placed);
  return reload(t.engine, placed.id);
}

function send(event: { id: string }, secret = readState().endpoint?.secret ?? '') {
  const [body, now] = [JSON.stringify(event), new Date()];
  const headers = {
    'webhook-id': event.id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': new Webhook(secret).sign(event.id, now, body),
  };
  return callApi('POST', `${t.url}/shop/webhook`, { body, headers });
}

test('a double click reserves once, and the webhook of a cancel releases it', async () => {
  const cart = cartOf(3);
  const [payment] = await Promise.all([order(cart), order(cart)]);
  await t.request(payment, { type: 'cancel' });
  expect(left()).toBe(SHELF - 3);

  await deliver();
  expect(left()).toBe(SHELF);
});

test('a paid order is fulfilled once, whatever is repeated, late or wrongly signed', async () => {
  const { payment } = await t.attempt(await order(), 'tok_declined');
  await t.attempt(payment);
  const [declined, paid] = (await t.call('GET', '/events')).body.data.slice(-3);
  const saved = () => readState().orders[payment.orderId ?? ''];
  expect([declined.type, paid.type]).toEqual(['payment.attempt_failed', 'payment.succeeded']);
  expect((await send(paid, 'whsec_d3Jvbmc=')).status).toBe(401);
  expect(saved()?.stage).toBe('reserved');

  await deliver();
  const fulfilled = saved();
  for (const event of [paid, declined]) expect((await send(event)).status).toBe(204);

  expect([fulfilled?.stage, saved(), left()]).toEqual(['fulfilled', fulfilled, SHELF - 3]);
});

test('a webhook that missed the shop follows it to a new port', async () => {
  const earlier = await t.serve();
  settings().localUrl = earlier.url;
  await t.request(await order(), { type: 'cancel' });
  earlier.stop();
  await deliver();
  expect(left()).toBe(SHELF - 3);

  settings().localUrl = t.url;
  await keepEndpoint();
  await deliver();

  expect(left()).toBe(SHELF);
  expect((await t.call('GET', '/webhook-endpoints')).body.data).toMatchObject([{ url: `${t.url}/shop/webhook` }]);
});

test('the shop sells no more than it has, and never runs out for good', async () => {
  await t.attempt(await order(cartOf(SHELF - 1)));
  await deliver();
  await order(cartOf(1));
  expect(await placeOrder(cartOf(1), 'en')).toBe('short');

  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + HOUR_MS });
  onTestFinished(() => void vi.useRealTimers());
  expect(left()).toBe(SHELF - 1);
  vi.setSystemTime(Date.now() + DAY_MS);
  expect(left()).toBe(SHELF);
});

test('the webhook of an expiry releases the stock', async () => {
  await order();
  await t.workAfter(HOUR_MS);
  expect(left()).toBe(SHELF - 3);

  await deliver();
  expect(left()).toBe(SHELF);
});
