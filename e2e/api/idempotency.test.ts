import { randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, test } from 'vitest';
import { checkoutPath, ORDER, stackForFile, times } from './api.fixtures';

const { stack, create, post, fetchPayment, moved, stopWorker } = stackForFile();
const ONE_CHARGE = [['charge', ORDER.amount]];

test.each([
  [undefined, 'idempotency_key_required'],
  ['short', 'idempotency_key_invalid'],
  ['x'.repeat(256), 'idempotency_key_invalid'],
  ['"never closed', 'idempotency_key_invalid'],
  ['café-crème', 'idempotency_key_invalid'],
])('the key %s is refused', async (key, code) => {
  expect(await create({}, { key })).toMatchObject({ status: 400, body: { code } });
});

test('the same request is a replay, however its key is quoted and its JSON laid out', async () => {
  const key = randomUUID();
  const first = await create({ source: 'tok_ok' }, { key });
  const again = await post(
    '/api/v1/payments',
    '{ "source":"tok_ok", "currency":"sar", "order_id":null, "amount":1.86e4 }',
    {
      key: `"${key}"`,
    },
  );
  expect([again.status, again.body]).toEqual([201, first.body]);
  expect([first, again].map(({ headers }) => headers.get('idempotent-replayed'))).toEqual([null, 'true']);
  expect(await moved(first.body)).toEqual(ONE_CHARGE);
});

test('a replay gives the payment as it is now, never a stale "verifying"', async () => {
  const key = randomUUID();
  // All but the breaker's ping, whose loss would have the next test's charge refused.
  stack.providerProxy.cutReply({ path: /^(?!.*key=ping)/, count: Number.POSITIVE_INFINITY });
  expect(await create({ source: 'tok_ok' }, { key })).toMatchObject({ status: 202, body: { status: 'verifying' } });
  stack.providerProxy.reset();
  await expect
    .poll(() => create({ source: 'tok_ok' }, { key }))
    .toMatchObject({ status: 201, body: { status: 'succeeded' } });
});

test('a copy that arrives while the first is running starts nothing', async () => {
  // A worker sends the charge again once its deadline has passed, which a slow copy may outlast.
  await stopWorker();
  const key = randomUUID();
  const held = stack.providerProxy.holdRequest({ path: '/v1/charges' });
  const first = create({ source: 'tok_ok' }, { key });
  await held.reached;
  const copy = await create({ source: 'tok_ok' }, { key });
  expect([copy.status, copy.body.id]).toEqual([202, (await first).body.id]);
  expect(stack.providerProxy.requests.filter(({ path }) => path === '/v1/charges')).toHaveLength(1);
  held.release();
  await expect.poll(() => moved(copy.body)).toEqual(ONE_CHARGE);
});

test('the same key on another amount or endpoint is a conflict, and changes nothing', async () => {
  const key = randomUUID();
  const { body } = await create({ source: 'tok_ok' }, { key });
  const conflict = { status: 422, body: { code: 'idempotency_key_conflict' } };
  expect(await create({ source: 'tok_ok', amount: 1 }, { key })).toMatchObject(conflict);
  expect(await post(`/api/v1/payments/${body.id}/refunds`, {}, { key })).toMatchObject(conflict);
  expect(await fetchPayment(body)).toEqual(body);
  expect(await moved(body)).toEqual(ONE_CHARGE);
});

test('a refusal is stored under its key, so a delayed copy cannot run once the order is free', async () => {
  const [key, request] = [randomUUID(), { order_id: randomUUID(), source: 'tok_ok' }];
  const live = (await create({ order_id: request.order_id })).body;
  const refused = { status: 409, body: { code: 'order_already_has_payment', payment: { id: live.id } } };
  expect(await create(request, { key })).toMatchObject(refused);
  await post(`/api/v1/payments/${live.id}/cancel`);
  expect(await create(request, { key })).toMatchObject(refused);
  expect((await create(request)).status).toBe(201);
});

describe('over two server processes, Marra’s own and a plain next start', () => {
  let urls: string[];
  beforeAll(async () => {
    urls = [stack.url, (await stack.startPlainNext()).url];
  });
  const newMovements = async (act: () => Promise<unknown>) => {
    const before = (await stack.movements()).length;
    await act();
    await expect.poll(async () => (await stack.api('GET', '/api/v1/payments?status=processing')).body.data).toEqual([]);
    return (await stack.movements()).slice(before);
  };

  test('both give the same replies, headers included', async () => {
    const key = randomUUID();
    const { body: payment } = await create({ source: 'tok_ok' }, { key });
    const requests = [
      ['POST', '/api/v1/payments', { body: { ...ORDER, source: 'tok_ok' }, key }],
      ['POST', '/api/v1/payments', { body: 'x'.repeat(300_000), key }],
      ['GET', `/api/v1/payments?idempotency_key=${key}`],
      ['GET', `/api/v1/payments/${payment.id}`, { headers: { authorization: undefined } }],
      ['GET', checkoutPath(payment)],
      ['POST', `${checkoutPath(payment)}/attempts`, { body: '{', key }],
      ['POST', '/api/webhooks/sandbox/acc_0', { body: {} }],
    ] as const;
    const OWN = /^(date|request-id|vary|connection|keep-alive|(transfer|content)-encoding|content-length)$/;
    for (const [method, path, options] of requests) {
      const [own, plain] = await times(2, async (n) => {
        const { status, headers, body } = await stack.api(method, path, { ...options, url: urls[n] });
        return [
          status,
          [...headers].filter(([name]) => !OWN.test(name)),
          JSON.stringify(body, (name, value) => (/^(request_id|server_time)$/.test(name) ? null : value)),
        ];
      });
      expect(own).toEqual(plain);
    }
  });

  test('100 identical requests charge once', async () => {
    const key = randomUUID();
    const movements = await newMovements(async () => {
      const replies = await times(100, (n) => create({ source: 'tok_ok' }, { key, url: urls[n % 2] }));
      expect(replies.filter(({ status }) => status > 202)).toEqual([]);
      expect(new Set(replies.map(({ body }) => body.id)).size).toBe(1);
      expect(replies.filter(({ headers }) => !headers.has('idempotent-replayed'))).toHaveLength(1);
    });
    expect(movements).toMatchObject([{ kind: 'charge', ...ORDER }]);
  });

  test('100 different keys on one order charge once', async () => {
    const request = { order_id: randomUUID(), source: 'tok_ok' };
    const movements = await newMovements(async () => {
      const replies = await times(100, (n) => create(request, { url: urls[n % 2] }));
      expect(replies.filter(({ status }) => status === 409)).toHaveLength(99);
    });
    expect(movements).toHaveLength(1);
  });

  test('100 different keys on one checkout charge once', async () => {
    const payment = await stack.createPayment(ORDER);
    const attempt = { attempt: 1, source: 'tok_ok' };
    const replies = await times(100, (n) => post(`${checkoutPath(payment)}/attempts`, attempt, { url: urls[n % 2] }));
    expect(replies.filter(({ body }) => body.code === 'attempt_not_available')).toHaveLength(99);
    await expect.poll(async () => (await fetchPayment(payment)).status).toBe('succeeded');
    expect(await moved(payment)).toEqual(ONE_CHARGE);
  });

  test('an attempt and its withdrawal race, and the status agrees with the provider', async () => {
    await times(30, async (n) => {
      const payment = await stack.createPayment(ORDER);
      const path = `${checkoutPath(payment)}/attempts`;
      const [, withdrawn] = await Promise.all([
        post(path, { attempt: 1, source: 'tok_ok' }, { url: urls[n % 2] }),
        post(`${path}/1/withdraw`, undefined, { url: urls[(n + 1) % 2] }),
      ]);
      const isBurned = withdrawn.body.attempts[0].status === 'failed';
      await expect.poll(async () => (await fetchPayment(payment)).status).toBe(isBurned ? 'open' : 'succeeded');
      expect(await moved(payment)).toEqual(isBurned ? [] : ONE_CHARGE);
    });
  });

  test('a poll on one hears of a payment made on the other', async () => {
    const payment = await stack.createPayment(ORDER);
    const polling = stack.api('GET', `${checkoutPath(payment)}?after_version=2`, { url: urls[1] });
    await post(`${checkoutPath(payment)}/attempts`, { attempt: 1, source: 'tok_ok' });
    expect((await polling).body).toMatchObject({ status: 'succeeded', version: 3 });
  });
});
