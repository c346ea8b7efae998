import { randomUUID } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import type { ProblemCode } from '@/lib/contract/problems';
import { problem } from '@/lib/http/problem';
import { listen } from '@/lib/notify/webhooks.fixtures';
import { withApi } from './client.fixtures';

const t = withApi();
const POST = { method: 'POST' };
const WAIT = { waitMs: 60_000 };

const keysSent = () => t.network.requests.flatMap(({ headers }) => headers['idempotency-key'] ?? []);

function answerWith(code: ProblemCode, headers = {}) {
  const { status, body } = problem(code, 'req_1');
  return t.network.answer(POST, status, { body: JSON.stringify(body), headers });
}

/** Runs the worker until the call ends. */
async function whileWorking<Result>(call: Promise<Result>) {
  let result: Result | undefined;
  void call.then((given) => {
    result = given;
  });
  await expect.poll(() => t.api.workAfter(1_000).then(() => result)).toBeDefined();
  return result;
}

test.each([
  ['paid', {}, ['charge']],
  ['authorized', { capture: 'manual' }, []],
  ['needs_customer', { source: undefined }, []],
  ['needs_customer', { source: 'tok_3ds' }, []],
  ['failed', { source: 'tok_declined' }, []],
  ['refused', { description: 'x'.repeat(1_001) }, []],
] as const)('a payment is %s', async (outcome, more, moved) => {
  const body = t.charge(more);

  expect(await t.marra.payments.create(body, { key: randomUUID(), ...WAIT })).toMatchObject({ outcome });
  expect(await t.moved(body)).toEqual(moved);
});

test('a lost request, a lost reply and a proxy’s page are resent under one key, and charge once', async () => {
  const body = t.charge();
  t.network.cutRequest(POST);
  t.network.cutReply(POST);
  t.network.answer(POST, 502, { body: '<html>Bad Gateway</html>' });

  const { outcome, key } = await t.marra.payments.create(body, WAIT);

  expect(outcome).toBe('paid');
  expect(keysSent().length).toBeGreaterThanOrEqual(4);
  expect(new Set(keysSent())).toEqual(new Set([key]));
  expect(await t.moved(body)).toEqual(['charge']);
});

test.each([
  ['401', () => answerWith('unauthorized'), 'rejected'],
  ['400', () => answerWith('invalid_request'), 'rejected'],
  ['503', () => answerWith('overloaded'), 'unavailable'],
  ['firewall’s 403', () => t.network.answer(POST, 403, { body: '<html>Forbidden</html>' }), 'no_reply'],
  ['proxy’s 402', () => t.network.answer(POST, 402, { body: '{"status":402,"retry":"never"}' }), 'no_reply'],
  ['proxy’s 200', () => t.network.answer(POST, 200, { body: '{"ok":true}' }), 'no_reply'],
  ['redirect', () => t.network.answer(POST, 302, { headers: { location: '/api/v1/payments' } }), 'no_reply'],
])('a %s after a lost reply is unknown, and resuming finds the one charge', async (_name, strike, reason) => {
  const body = t.charge();
  t.network.cutReply(POST);
  strike();

  const result = await t.clientWith({ maxSends: 2 }).payments.create(body);

  expect(result).toMatchObject({ outcome: 'unknown', reason });
  expect(keysSent()).toEqual([result.key, result.key]);
  expect(await t.marra.payments.create(body, { resume: result.key, ...WAIT })).toMatchObject({ outcome: 'paid' });
  expect(await t.moved(body)).toEqual(['charge']);
});

test('an error is a refusal only if no earlier call can have used the key', async () => {
  const [body, key] = [t.charge(), randomUUID()];
  await t.marra.payments.create(body, { key, ...WAIT });
  const revoked = t.clientWith({ apiKey: 'revoked' }).payments;
  const rejected = (code: ProblemCode) => ({ outcome: 'unknown', reason: 'rejected', key, problem: { code } });

  expect(await revoked.create(body)).toMatchObject({ outcome: 'refused', problem: { code: 'unauthorized' } });
  expect(await revoked.create(body, { key })).toMatchObject(rejected('unauthorized'));
  expect(await t.marra.payments.create(t.charge(), { key })).toMatchObject(rejected('idempotency_key_conflict'));
  answerWith('invalid_request');
  expect(await t.marra.payments.create(body, { resume: key })).toMatchObject(rejected('invalid_request'));
  expect(await t.moved(body)).toEqual(['charge']);
});

test('a decline or a stored refusal is believed on a resend', async () => {
  const paid = await t.settled({ order_id: 'order-1' });
  const second = t.charge({ order_id: 'order-1' });
  t.network.cutReply(POST);
  expect(await t.marra.payments.create(second)).toMatchObject({ outcome: 'duplicate', payment: { id: paid.id } });
  t.network.cutReply(POST);
  expect(await t.marra.payments.create(t.charge({ source: 'tok_declined' }), WAIT)).toMatchObject({
    outcome: 'failed',
    failure: { code: 'card_declined' },
  });
  t.network.cutReply(POST);
  expect(await t.marra.payments.refund(paid.id, { amount: paid.amount + 1 })).toMatchObject({
    outcome: 'refused',
    problem: { code: 'amount_too_large' },
  });
  expect(await t.moved(second)).toEqual([]);
});

test('an abort while the reply is on its way is unknown', async () => {
  const [body, stop] = [t.charge(), new AbortController()];
  const held = t.network.holdReply(POST);
  const call = t.marra.payments.create(body, { signal: stop.signal });
  await held.answered;
  stop.abort();

  expect(await call).toMatchObject({ outcome: 'unknown', reason: 'aborted', key: keysSent()[0] });
  await expect.poll(() => t.moved(body)).toEqual(['charge']);
});

test('a reply that never ends is given up at the deadline', async () => {
  const { url, stop } = await listen((_request, response) => response.writeHead(201).write('{'));
  onTestFinished(stop);

  const result = await t.clientWith({ url, timeoutMs: 200, maxSends: 1 }).payments.create(t.charge());

  expect(result).toMatchObject({ outcome: 'unknown', reason: 'no_reply' });
});

test('no resend comes before Retry-After, and a long one ends the call', async () => {
  answerWith('rate_limited', { 'retry-after': '2' });
  answerWith('overloaded', { 'retry-after': new Date(Date.now() + 3_600_000).toUTCString() });
  const startedAt = performance.now();

  const result = await t.marra.payments.create(t.charge());

  expect(performance.now() - startedAt).toBeGreaterThan(2_000);
  expect(result).toMatchObject({ outcome: 'unknown', reason: 'unavailable', problem: { code: 'overloaded' } });
  expect(keysSent()).toHaveLength(2);
});

test('an outcome that Marra does not know is pending, and can be waited for', async () => {
  const body = t.charge();
  t.api.proxy.cutReply(POST);
  const noLookups = t.api.proxy.cutRequest({ method: 'GET', count: Number.POSITIVE_INFINITY });
  const first = await t.marra.payments.create(body);
  expect(first).toMatchObject({ outcome: 'unknown', reason: 'pending', latest: { amount: body.amount } });
  const id = (first.outcome === 'unknown' && first.latest?.id) || '';
  expect((await t.marra.payments.wait(id, { waitMs: 1 })).status).toMatch(/verifying|processing/);

  const polled = t.network.holdReply({ method: 'GET' });
  const resumed = t.marra.payments.create(body, { resume: first.key, ...WAIT });
  await polled.answered;
  const waited = t.marra.payments.wait(id, WAIT);
  polled.release();
  noLookups.release();

  expect(await whileWorking(Promise.all([resumed, waited]))).toMatchObject([
    { outcome: 'paid' },
    { status: 'succeeded' },
  ]);
  expect(await t.moved(body)).toEqual(['charge']);
});

test('a capture, a refund and a cancel each happen once, with replies lost on both hops', async () => {
  const [kept, released] = [await t.settled({ capture: 'manual' }), await t.settled({ capture: 'manual' })];
  const lossy = <Result>(call: () => Promise<Result>) => {
    t.network.cutReply(POST);
    t.api.proxy.cutReply(POST);
    return whileWorking(call());
  };
  const { payments } = t.marra;

  expect(await lossy(() => payments.capture(kept.id, { amount: 900 }, WAIT))).toMatchObject({
    outcome: 'captured',
    payment: { amount_captured: 900 },
  });
  expect(await lossy(() => payments.refund(kept.reference, { amount: 300 }, WAIT))).toMatchObject({
    outcome: 'refunded',
    refund: { amount: 300 },
  });
  expect(await lossy(() => payments.cancel(released.id, WAIT))).toMatchObject({
    outcome: 'canceled',
    payment: { status: 'canceled' },
  });
  expect(await payments.cancel(kept.id)).toMatchObject({
    outcome: 'refused',
    problem: { payment: { status: 'succeeded' } },
  });
  expect(await t.api.sandbox.movements(kept.reference)).toMatchObject([
    { kind: 'charge', amount: 900 },
    { kind: 'refund', amount: 300 },
  ]);
  expect(await t.api.sandbox.held(released.reference)).toBe(0);
});

test('a mistake in the caller’s code throws before anything is sent', async () => {
  const { payments } = t.marra;

  await expect(payments.create(t.charge(), { key: 'طلب-رقم-١٠٤٢' })).rejects.toThrow('printable ASCII');
  await expect(payments.create(t.charge(), { waitMs: Number.NaN })).rejects.toThrow('waitMs');
  await expect(payments.refund('..')).rejects.toThrow('not an id');
  expect(() => t.clientWith({ url: 'pay.shop.example' })).toThrow('url');
  expect(() => t.clientWith({ apiKey: '' })).toThrow('apiKey');
  expect(() => t.clientWith({ maxSends: 0 })).toThrow('maxSends');
  expect(t.network.requests).toEqual([]);
});
