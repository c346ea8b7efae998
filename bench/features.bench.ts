import { randomUUID } from 'node:crypto';
import { expect } from '@playwright/test';
import { runNpm } from '@/e2e/support/run-npm';
import { test } from './support/installation';
import { CHARGE, type Load, runLoad } from './support/load';
import { reportTable, reportTimes } from './support/report';

const REQUESTS = 2_000;
const STARTS = 5;
const LARGE_ORDER = {
  ...CHARGE,
  amount: 25_000,
  items: Array.from({ length: 250 }, (_, n) => ({ name: `بن خولاني، الصنف ${n}`, unit_amount: 100 })),
  metadata: Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`key${n}`, 'x'.repeat(100)])),
};

test('Each kind of request', async ({ marra }) => {
  const { key: apiKey, merchantId } = await marra.addMerchant();
  const rows = [];
  /** Half of the requests warm it up. */
  async function measure(name: string, connections: number, load: Omit<Load, 'name' | 'url'>, amount = REQUESTS) {
    const whole = { name, url: `${marra.url}/api/v1/payments`, apiKey, ...load };
    await runLoad(whole, { connections, amount });
    const { perSecond, p50, p99 } = await runLoad(whole, { connections, amount });
    rows.push([name, connections, Math.round(perSecond), `${p50} ms`, `${p99} ms`]);
  }
  /** The path of each payment with that status in turn. The load builds a few requests more than it sends. */
  async function each(status: string, pathOf: (payment: { id: string; token: string }) => string) {
    const sql = 'SELECT id, token FROM payments WHERE status = $1 AND merchant_id = $2';
    const payments = await marra.sql(sql, [status, merchantId]);
    return () => pathOf(payments.pop());
  }

  await measure('A payment to pay in the browser', 64, { body: { ...CHARGE, source: undefined } }, REQUESTS + 200);
  const attempts = await each('open', ({ token }) => `/api/checkout/${token}/attempts`);
  await measure('An attempt from the browser', 16, { path: attempts, body: { attempt: 1, source: 'tok_ok' } });
  await measure('A charge with 250 items and 50 metadata keys', 64, { body: LARGE_ORDER }, REQUESTS / 2);
  const refunds = await each('succeeded', ({ id }) => `/api/v1/payments/${id}/refunds`);
  await measure('A refund', 64, { path: refunds, body: { amount: 100 } });
  expect((await marra.sandbox.movements()).filter(({ kind }) => kind === 'refund')).toHaveLength(2 * REQUESTS);

  const { body } = await marra.api(apiKey, 'POST', '/api/v1/payments', { body: CHARGE, key: randomUUID() });
  for (const [name, path] of [
    ['A payment', `/api/v1/payments/${body.id}`],
    ['A timeline', `/api/v1/payments/${body.id}/timeline`],
    ['A list of 20 such large orders', '/api/v1/payments'],
    ['A page of their events', '/api/v1/events'],
    ['The payment page', new URL(body.checkout_url).pathname],
  ]) {
    await measure(name, 1, { path: () => path }, 200);
  }
  reportTable(['Request', 'Connections', 'A second', 'Median', 'p99'], rows);
  marra.expectCleanAudit();
});

test('A second start', async ({ marra, onEnd }) => {
  await marra.npm.ctrlC();
  const timesMs = [];
  for (let start = 0; start < STARTS; start++) {
    const startedAt = performance.now();
    const npm = await runNpm(['start'], marra.env, 'Press Ctrl-C', onEnd);
    timesMs.push(performance.now() - startedAt);
    await npm.ctrlC();
  }
  reportTimes('From `npm start` to its summary', timesMs);
});
