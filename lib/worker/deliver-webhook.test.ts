import type { ServerResponse } from 'node:http';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';
import type { AnnouncementType } from '@/lib/domain/announcement';
import { type Changes, noChanges } from '@/lib/domain/decision';
import { DAY_MS } from '@/lib/domain/limits';
import type { Payment } from '@/lib/domain/payment';
import { startReceiver, verified } from '@/lib/notify/webhooks.fixtures';
import { startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { newId } from '@/lib/platform/ids';
import { listDeadLetters, replayDeadLetters } from '@/lib/store/dead-letters';
import { CUSTOMER_MAIL, MERCHANT_WEBHOOK as QUEUE } from '@/lib/store/queues';
import { exhaustJobs, runJobs, waitingJobs } from './jobs.fixtures';
import { startWorker } from './start';

const CUSTOMER = { email: 'customer@shop.example', phone: '+966501234567' };
const refuse = (response: ServerResponse) => response.writeHead(500).end();

let t: TestEngine;
beforeEach(async () => {
  t = await startTestEngine();
});
afterEach(() => t.stop());

const sql = async (text: string) => (await t.engine.database.pool.query(text)).rows;
const pay = (more = {}) => t.create({ source: 'tok_ok', ...more });

async function endpoint(types: AnnouncementType[] | null, answer?: (response: ServerResponse) => unknown) {
  const receiver = await startReceiver(answer);
  onTestFinished(receiver.stop);
  const created = await t.engine.endpoints.create(t.merchantId, { url: receiver.url, event_types: types });
  if (!created) throw new Error('No endpoint');
  const { id, secret } = created;
  const events = () => receiver.deliveries.map((delivery) => verified(secret, delivery));
  return Object.assign(receiver, { own: { id, merchantId: t.merchantId }, secret, events });
}

function announcing(payment: Payment, type: AnnouncementType, count = 1): Changes {
  const announcement = { type, notice: null, operationId: null, disputeId: null, amount: 1 };
  return {
    ...noChanges(payment.id),
    payment: { ...payment, version: payment.version + 1 },
    announcements: Array.from({ length: count }, () => ({ id: newId('evt'), ...announcement })),
  };
}

test('a delivery verifies, and describes the payment as of its change', async () => {
  const shop = await endpoint(['payment.succeeded', 'refund.succeeded']);
  const paid = await pay({ order_id: 'order-1', metadata: { cart: '7' } });
  await t.request(paid, { type: 'refund', amount: 300 });
  await runJobs(t.engine, QUEUE);

  const payment = { id: paid.id, reference: paid.reference, order_id: 'order-1', metadata: { cart: '7' } };
  expect(shop.events().sort((a, b) => a.data.payment.version - b.data.payment.version)).toMatchObject([
    { type: 'payment.succeeded', data: { payment: { ...payment, version: paid.version, amount_refunded: 0 } } },
    { type: 'refund.succeeded', data: { payment: { amount_refunded: 300 }, refund: { amount: 300 }, amount: 300 } },
  ]);
  expect(shop.deliveries.map(({ headers }) => headers['webhook-id'])).toEqual(shop.events().map(({ id }) => id));
  expect((await t.load(paid)).version).toBe(Math.max(...shop.events().map(({ data }) => data.payment.version)));
});

test('a notice carries the contact and the text, which are stored in no event or job', async () => {
  const shop = await endpoint(['customer.notice']);
  const paid = await pay({ customer: CUSTOMER, locale: 'ar' });
  await runJobs(t.engine, QUEUE);

  expect(shop.events()).toMatchObject([
    {
      data: {
        notice: { kind: 'receipt', locale: 'ar', customer: CUSTOMER, text: expect.stringMatching(/\p{sc=Arabic}/u) },
      },
    },
  ]);
  expect(await waitingJobs(t.engine, CUSTOMER_MAIL)).toMatchObject([{ data: { eventId: shop.events()[0]?.id } }]);
  const stored = JSON.stringify(await sql('SELECT data FROM merchant_events UNION ALL SELECT data FROM pgboss.job'));
  for (const personal of [CUSTOMER.email, CUSTOMER.phone, paid.token]) expect(stored).not.toContain(personal);
});

test('a notice that would now mislead has no text', async () => {
  const shop = await endpoint(['customer.notice']);
  await t.request(await pay({ capture: 'manual' }), { type: 'capture', amount: null });
  await runJobs(t.engine, QUEUE);

  const texts = Object.fromEntries(shop.events().map(({ data }) => [data.notice?.kind, data.notice?.text]));
  expect(texts).toEqual({ authorized: null, receipt: expect.any(String) });
});

test('with no endpoint and no email there are events, and no job', async () => {
  await pay();

  expect(await sql('SELECT type FROM merchant_events ORDER BY sequence')).toEqual([
    { type: 'payment.succeeded' },
    { type: 'customer.notice' },
  ]);
  expect(await sql('SELECT id FROM pgboss.job')).toEqual([]);
});

test('of one batch, only the winner is announced: not a lost race, nor a commit that fails', async () => {
  await endpoint(null);
  const [winner, stale, broken] = [await t.create(), await t.create(), await t.create()];
  await t.engine.store.commit(announcing(stale, 'payment.expired', 0));

  const results = await Promise.allSettled(
    [winner, stale, { ...broken, amountRefunded: 5_000 }].map((payment) =>
      t.engine.store.commit(announcing(payment, 'payment.expired')),
    ),
  );

  expect(results).toMatchObject([{ value: 'committed' }, { value: 'lost' }, { status: 'rejected' }]);
  expect(await sql('SELECT payment_id FROM merchant_events')).toEqual([{ payment_id: winner.id }]);
  expect(await waitingJobs(t.engine, QUEUE)).toMatchObject([{ data: { paymentId: winner.id } }]);
});

test('retries take about three days, then a dead letter is replayed, singly or in bulk, with the same id', async () => {
  const shop = await endpoint(['payment.succeeded'], refuse);
  const [first] = [await pay(), await pay(), await pay()];
  let waitedSeconds = 0;
  while ((await runJobs(t.engine, QUEUE)) > 0) {
    const [{ wait }] = await sql('SELECT extract(epoch FROM min(start_after) - now()) AS wait FROM pgboss.job');
    waitedSeconds += Number(wait);
  }
  expect(Math.round((waitedSeconds * 1000) / DAY_MS)).toBe(3);
  const ids = new Set(shop.events().map(({ id }) => id));
  expect([ids.size, shop.deliveries.length]).toEqual([3, 3 * (QUEUE.retry.limit + 1)]);
  const letter = { merchantId: t.merchantId, lastError: expect.stringContaining('http_500') };
  expect((await listDeadLetters(t.engine.database, { limit: 9 })).items).toMatchObject([letter, letter, letter]);

  Object.assign(shop, { deliveries: [], answer: (response: ServerResponse) => response.end() });
  await replayDeadLetters(t.engine.database, { paymentId: first.id }, t.engine.now());
  await exhaustJobs(t.engine, QUEUE);
  expect(shop.events()).toMatchObject([{ data: { payment: { id: first.id } } }]);
  await replayDeadLetters(t.engine.database, { queue: QUEUE.name }, t.engine.now());
  await exhaustJobs(t.engine, QUEUE);

  expect(
    shop
      .events()
      .map(({ id }) => id)
      .sort(),
  ).toEqual([...ids].sort());
  const notes = await sql(`SELECT type FROM events WHERE payment_id = '${first.id}' AND type ^@ 'webhook' ORDER BY id`);
  expect(notes.map(({ type }) => type)).toEqual(['webhook.failed', 'webhook.abandoned', 'webhook.delivered']);
});

test('after a rotation, even a repeated one, the old secret signs too for a day', async () => {
  const shop = await endpoint(['payment.succeeded']);
  await t.engine.endpoints.rotate(shop.own);
  const { secret = '' } = (await t.engine.endpoints.rotate(shop.own)) ?? {};
  for (const ms of [DAY_MS - 600_000, 600_000]) {
    await t.workAfter(ms);
    await pay();
    await runJobs(t.engine, QUEUE);
  }

  const [during, after] = shop.deliveries;
  expect(verified(shop.secret, during)).toEqual(verified(secret, during));
  expect(verified(secret, after).type).toBe('payment.succeeded');
  expect(() => verified(shop.secret, after)).toThrow('No matching signature');
  const stored = JSON.stringify(await sql('SELECT * FROM webhook_endpoints'));
  for (const clear of [secret, shop.secret]) expect(stored).not.toContain(clear.replace('whsec_', ''));
});

test('deleting an endpoint ends its deliveries', async () => {
  const shop = await endpoint(null);
  await pay();
  await t.engine.endpoints.delete(shop.own);

  expect(await runJobs(t.engine, QUEUE)).toBe(2);
  expect([shop.deliveries, await waitingJobs(t.engine, QUEUE)]).toEqual([[], []]);
});

test('an endpoint that hangs and one that refuses, each with thousands waiting, do not hold up a third', async () => {
  const backlog = 3_000;
  const hanging = await endpoint(['payment.expired'], () => {});
  const refusing = await endpoint(['payment.expired'], refuse);
  const healthy = await endpoint(['payment.canceled']);
  await t.engine.store.commit(announcing(await t.create(), 'payment.expired', backlog));
  await t.engine.store.commit(announcing(await t.create(), 'payment.canceled', 200));
  let ahead = { hanging: 0, refusing: 0 };
  healthy.answer = (response) => {
    ahead = { hanging: hanging.deliveries.length, refusing: refusing.deliveries.length };
    response.end();
  };

  const worker = startWorker(t.engine);
  await expect.poll(() => healthy.deliveries.length).toBe(200);
  const stopped = worker.stop();
  hanging.stop();
  await stopped;

  expect(ahead.hanging).toBeGreaterThan(0);
  expect(ahead.hanging).toBeLessThan(backlog / 10);
  expect(ahead.refusing).toBeLessThan(backlog / 2);
});
