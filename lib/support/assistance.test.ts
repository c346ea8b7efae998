import { afterAll, beforeAll, expect, test } from 'vitest';
import { hint } from '@/lib/books/books.fixtures';
import { MINUTE_MS } from '@/lib/domain/limits';
import { startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { acknowledgementOf } from './acknowledgement';
import { askAboutPayment, latestTrueNotice, MAX_RESENDS, resendNotice, resendResult } from './assistance';
import { named, settled } from './desk.fixtures';

const customer = { email: 'payer@shop.example' };

let marra: TestEngine;
beforeAll(async () => {
  marra = await startTestEngine();
});
afterAll(() => marra.stop());

const pay = async (source = 'tok_ok') => settled(marra, await marra.create({ source, customer }));
const seen = ({ version }) => ({ version, by: named('support@shop.example') });
const noticeOf = async (payment) => (await latestTrueNotice(marra.engine, payment))?.notice;
const jobsOf = async ({ id }, queue) =>
  (
    await marra.engine.database.pool.query(
      "SELECT data FROM pgboss.job WHERE name = $1 AND data ->> 'paymentId' = $2",
      [queue, id],
    )
  ).rows;

test('asking finds what an earlier attempt took late', async () => {
  const payment = await marra.create();
  expect(await askAboutPayment(marra.engine, payment)).toBe('nothing_sent');
  await marra.attempt(payment, 'tok_declined');
  const { providerId: id } = (await settled(marra, payment)).operations[0];
  await marra.attempt(await marra.load(payment));
  await settled(marra, payment);
  await marra.sandbox.outside({ type: 'late_charge', reference: payment.reference, id });
  await askAboutPayment(marra.engine, await marra.load(payment));
  await expect
    .poll(async () => (await marra.load(payment)).cases, { timeout: 30_000 })
    .toMatchObject([{ kind: 'late_money' }]);
});

test('what is resent is the last notice that is still true', async () => {
  const payment = await pay();
  expect(await noticeOf(payment)).toBe('receipt');
  await marra.request(payment, { type: 'refund', amount: 400 });
  expect(await noticeOf(await settled(marra, payment))).toBe('refund');
  await marra.sandbox.outside({ type: 'refund_fails', reference: payment.reference });
  await hint(marra, payment);
  expect(await noticeOf(payment)).toBe('refund_failed');

  const held = await settled(marra, await marra.create({ source: 'tok_ok', capture: 'manual', customer }));
  expect(await noticeOf(held)).toBe('authorized');
  await marra.sandbox.addFault({ type: 'drop_after', reference: held.reference, call: 'any', count: 'always' });
  const { payment: capturing } = await marra.request(held, { type: 'capture', amount: null });
  expect(await resendNotice(marra.engine, capturing, seen(capturing))).toBe('no_notice');
  await marra.sandbox.clearFaults(held.reference);
});

test('a double click resends once, and resends have a limit', async () => {
  const payment = await pay();
  const results = await Promise.all([1, 2].map(() => resendNotice(marra.engine, payment, seen(payment))));
  expect(results.toSorted()).toEqual(['repeat', 'resent']);
  for (let more = 0; more < MAX_RESENDS + 2; more++) {
    const now = await marra.load(payment);
    await resendNotice(marra.engine, now, seen(now));
  }
  expect(await jobsOf(payment, 'customer-mail')).toHaveLength(1 + MAX_RESENDS);
});

test('the shop has acknowledged only what an endpoint accepted of the present result', async () => {
  const { engine, merchantId } = marra;
  const stateOf = async (payment) => (await acknowledgementOf(engine, payment)).state;
  const endpoint = (event_types) =>
    engine.endpoints.create(merchantId, { url: 'http://127.0.0.1:4399/in', event_types });
  expect(await stateOf(await marra.create())).toBe('no_result');
  const payment = await pay();
  await endpoint(['refund.failed']);
  expect(await stateOf(payment)).toBe('no_endpoint');
  expect(await resendResult(engine, payment, seen(payment))).toBe('no_receiver');

  const [first, second] = [await endpoint(null), await endpoint(['payment.succeeded'])];
  const { event, state } = await acknowledgementOf(engine, payment);
  expect(state).toBe('untried');
  const tries = [
    [first, 'delivered', 'evt_other', 'untried'],
    [first, 'failed', event.id, 'retrying'],
    [first, 'abandoned', event.id, 'dead'],
    [second, 'delivered', event.id, 'partly'],
    [first, 'delivered', event.id, 'acknowledged'],
    [first, 'failed', event.id, 'acknowledged'],
  ];
  for (const [index, [{ id: endpointId }, outcome, eventId, expected]] of tries.entries()) {
    const row = { endpointId, outcome, eventId, eventType: event.type, paymentId: payment.id, durationMs: 1 };
    await engine.database.prisma.webhookDelivery.create({
      data: { ...row, id: `whd_${index}`, at: new Date(index * MINUTE_MS) },
    });
    expect(await stateOf(payment)).toBe(expected);
  }

  expect(await resendResult(engine, payment, seen(payment))).toBe('resent');
  expect((await jobsOf(payment, 'merchant-webhook')).map(({ data }) => data.eventId)).toEqual([event.id, event.id]);
});
