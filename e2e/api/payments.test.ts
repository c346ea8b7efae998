import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { query } from '@/e2e/support/postgres';
import { paymentResource, timelineEventResource } from '@/lib/contract/resources';
import { groupReference } from '@/lib/domain/reference';
import { readSettings } from '@/lib/platform/settings';
import { newSandboxAccount } from '@/lib/providers/sandbox/account';
import { openDatabase } from '@/lib/store/database';
import { createApiKey, createMerchant } from '@/lib/store/merchants';
import { ORDER, stackForFile, times } from './api.fixtures';

const { stack, create, post, fetchPayment, moved, stopWorker } = stackForFile();

describe('creating a payment', () => {
  test('without a source leaves it open, with all that it was given', async () => {
    const given = {
      order_id: randomUUID(),
      description: 'قهوة <b>',
      items: [
        { name: 'Beans', quantity: 2, unit_amount: 9_800 },
        { name: 'Discount', quantity: 1, unit_amount: -1_000 },
      ],
      return_url: 'https://shop.example/orders/1?a=b',
      locale: 'ar',
      metadata: { cart: '7' },
    };
    const { status, headers, body } = await create({
      ...given,
      customer: { email: ' Buyer@Shop.example', phone: '٠٥٠ ١٢٣-٤٥٦٧' },
    });
    expect(status).toBe(201);
    expect(paymentResource.parse(body)).toMatchObject({ ...ORDER, ...given, status: 'open', failure: null });
    expect(body.customer).toEqual({ email: 'buyer@shop.example', phone: '0501234567' });
    expect(Date.parse(body.expires_at) - Date.parse(body.created_at)).toBe(3_600_000);
    expect(headers.get('location')).toBe(`${stack.url}/api/v1/payments/${body.id}`);
    expect(await fetchPayment(body)).toEqual(body);
    expect(await moved(body)).toEqual([]);
  });

  test.each([
    [18_600, 'KWD'],
    [100, 'JPY'],
    [1_050, 'sar'],
    [999_999_999_999, 'USD'],
  ])('with a source charges %i %s', async (amount, currency) => {
    const { status, body } = await create({ amount, currency, source: 'tok_ok' });
    expect([status, body.status, body.amount_captured]).toEqual([201, 'succeeded', amount]);
    expect(await stack.movements(body.reference)).toMatchObject([
      { kind: 'charge', amount, currency: currency.toUpperCase() },
    ]);
  });

  test.each([
    ['tok_insufficient_funds', 'insufficient_funds'],
    ['tok_stolen', 'card_declined'],
    ['tok_nonsense', 'invalid_source'],
  ])('with %s is a 402 that holds the payment', async (source, code) => {
    const { status, headers, body } = await create({ source });
    expect([status, headers.get('content-type')]).toEqual([402, 'application/problem+json']);
    expect(body).toMatchObject({ code: 'payment_declined', retry: 'never', request_id: headers.get('request-id') });
    expect(body.payment).toMatchObject({ status: 'failed', failure: { code, hold_possible: false } });
    expect(await moved(body.payment)).toEqual([]);
  });

  test('answers 202 while a slow provider goes on', async () => {
    const held = stack.providerProxy.holdRequest({ path: '/v1/charges' });
    const { status, body } = await create({ source: 'tok_ok' });
    expect([status, body.status]).toEqual([202, 'processing']);
    held.release();
    await expect.poll(async () => (await fetchPayment(body)).status).toBe('succeeded');
    expect(await moved(body)).toEqual([['charge', 18_600]]);
  });
});

describe('a wrong request names its field, stores nothing and uses up no key', () => {
  const countPayments = async () => (await stack.api('GET', '/api/v1/payments?limit=100')).body.data.length;

  test.each([
    ['amount', { amount: 0 }],
    ['amount', { amount: -5 }],
    ['amount', { amount: 10.5 }],
    ['amount', { amount: '100' }],
    ['amount', { amount: 1e21 }],
    ['amount', { amount: undefined }],
    ['currency', { currency: 'XXX' }],
    ['ammount', { ammount: 1 }],
    ['customer.name', { customer: { name: 'x' } }],
    ['customer.email', { customer: { email: 'a@b.example\r\nBcc: c@d.example' } }],
    ['source', { source: '4242424242424242' }],
    ['description', { description: 'a\0b' }],
    ['metadata.k', { metadata: { k: '\ud800' } }],
    ['metadata', { metadata: JSON.parse('{"__proto__": "x"}') }],
    ['items', { items: [{ name: 'Beans', unit_amount: 1 }] }],
    ['items.0.quantity', { items: [{ name: 'Beans', quantity: 0.5, unit_amount: 1 }] }],
    ['return_url', { return_url: 'javascript:alert(1)' }],
    ['expires_in', { expires_in: 1 }],
  ])('%s in %j', async (field, wrong) => {
    const [key, before] = [randomUUID(), await countPayments()];
    const { status, body } = await create(wrong, { key });
    expect([status, body.code, body.retry]).toEqual([400, 'invalid_request', 'after_fix']);
    expect(body.errors).toMatchObject([{ field }]);
    expect(await countPayments()).toBe(before);
    expect((await create({}, { key })).status).toBe(201);
  });

  test.each([
    [400, 'malformed_body', '{"amount": 1', {}],
    [400, 'invalid_request', '[]', {}],
    [400, 'invalid_request', `${'['.repeat(50_000)}${']'.repeat(50_000)}`, {}],
    [413, 'body_too_large', JSON.stringify({ description: 'x'.repeat(300_000) }), {}],
    [415, 'unsupported_media_type', 'amount=1', { 'content-type': 'application/x-www-form-urlencoded' }],
  ])('%i %s', async (status, code, body, headers) => {
    expect(await post('/api/v1/payments', body, { headers })).toMatchObject({ status, body: { code } });
  });

  test('a body of no stated length is cut off at the limit', async () => {
    const chunks = Array.from({ length: 30 }, () => new Uint8Array(10_000).fill(32));
    const response = await fetch(`${stack.url}/api/v1/payments`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${stack.apiKey}`,
        'idempotency-key': randomUUID(),
        'content-type': 'application/json',
      },
      body: ReadableStream.from(chunks),
      duplex: 'half',
    });
    expect(response.status).toBe(413);
  });
});

describe('an API key', () => {
  test.each([undefined, 'Bearer wrong', 'Basic abc'])(
    'of %s is refused before the request is looked at',
    async (authorization) => {
      const { status, body } = await post('/api/v1/payments', '{', { key: undefined, headers: { authorization } });
      expect([status, body.code]).toEqual([401, 'unauthorized']);
    },
  );

  test('is stored only as a hash', async () => {
    const stored = JSON.stringify(await query(stack.databaseUrl, 'SELECT * FROM api_keys'));
    expect(stored).toContain(stack.apiKey.slice(-4));
    expect(stored).not.toContain(stack.apiKey.slice(-12));
  });

  test('sees only its own merchant', async () => {
    const database = openDatabase(stack.databaseUrl);
    const { secret } = readSettings({ MARRA_DATA_DIR: stack.dataDir });
    const other = await createMerchant(database, secret, {
      name: 'Other',
      timeZone: 'UTC',
      provider: newSandboxAccount(),
    });
    const headers = { authorization: `Bearer ${await createApiKey(database, other.merchantId, 'sandbox')}` };
    await database.pool.end();

    const [key, request] = [randomUUID(), { order_id: randomUUID(), source: 'tok_ok' }];
    const ours = (await create(request, { key })).body;
    for (const path of [ours.id, ours.reference, `${ours.id}/timeline`]) {
      expect((await stack.api('GET', `/api/v1/payments/${path}`, { headers })).status).toBe(404);
    }
    for (const verb of ['refunds', 'capture', 'cancel']) {
      expect((await post(`/api/v1/payments/${ours.id}/${verb}`, {}, { headers })).status).toBe(404);
    }
    const theirs = await create(request, { key, headers });
    expect([theirs.status, theirs.body.id === ours.id]).toEqual([201, false]);
    expect((await stack.api('GET', '/api/v1/payments', { headers })).body.data).toEqual([theirs.body]);
  });
});

describe('reading', () => {
  test('finds a payment by its reference, however it is spaced', async () => {
    const { body } = await create();
    for (const typed of [body.reference, encodeURIComponent(groupReference(body.reference))]) {
      expect((await stack.api('GET', `/api/v1/payments/${typed}`)).body.id).toBe(body.id);
    }
    for (const unknown of ['pay_0', '%00', '111111111111']) {
      expect((await stack.api('GET', `/api/v1/payments/${unknown}`)).status).toBe(404);
    }
  });

  test('lists newest first, by pages and filters', async () => {
    const [order_id, key] = [randomUUID(), randomUUID()];
    const failed = await times(
      4,
      async () => (await create({ order_id: undefined, source: 'tok_declined' })).body.payment.id,
    );
    const paid = (await create({ order_id, source: 'tok_ok' }, { key })).body;
    const list = async (search: string) => (await stack.api('GET', `/api/v1/payments?${search}`)).body;

    expect(await list(`order_id=${order_id}`)).toEqual({ data: [paid], next_cursor: null });
    expect((await list(`idempotency_key=${key}`)).data).toEqual([paid]);
    const first = await list('status=failed&limit=2');
    const second = await list(`status=failed&limit=2&cursor=${first.next_cursor}`);
    expect([...first.data, ...second.data].map(({ id }) => id)).toEqual(failed.toSorted().reverse());
    expect((await list('orderid=1')).errors).toMatchObject([{ field: 'orderid' }]);
    expect((await list('limit=101')).errors).toMatchObject([{ field: 'limit' }]);
  });

  test('the timeline has the whole chain, replays included, and no personal data', async () => {
    await stopWorker();
    const [key, request] = [randomUUID(), { source: 'tok_drop_after', customer: { email: 'buyer@shop.example' } }];
    const [first, replay] = [await create(request, { key }), await create(request, { key })];
    const { data } = (await stack.api('GET', `/api/v1/payments/${first.body.id}/timeline`)).body;
    const events = timelineEventResource.array().parse(data);

    expect(events.map(({ type }) => type)).toEqual([
      'payment.created',
      'operation.started',
      'operation.answered',
      'payment.status_changed',
      'operation.succeeded',
      'payment.status_changed',
      'request.replayed',
    ]);
    expect(events[4]).toMatchObject({
      idempotency_key: key,
      operation_id: first.body.attempts[0].id,
      provider_id: expect.any(String),
      ledger_id: expect.stringMatching(/^lt_/),
    });
    expect([events[0]?.request_id, events[6]?.request_id]).toEqual(
      [first, replay].map(({ headers }) => headers.get('request-id')),
    );
    expect(JSON.stringify(events)).not.toContain('buyer');
  });
});
