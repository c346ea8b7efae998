import { randomUUID } from 'node:crypto';
import { request } from 'node:http';
import { Client } from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { query } from '@/e2e/support/postgres';
import { checkoutPath, stackForFile, times } from './api.fixtures';

describe('with sixteen places', () => {
  const { stack, create, fetchPayment } = stackForFile({ env: { LIMIT_IN_FLIGHT: '16', METRICS_TOKEN: 'open' } });
  const charge = (key: string) => create({ source: 'tok_ok' }, { key });

  test('ten times too many charges are shed, use up no key, and are each charged once when resent', async () => {
    const earlier = (await create()).body;
    // Reads go on, while no charge can be committed and so none can give its place back.
    const blocker = new Client(stack.databaseUrl);
    await blocker.connect();
    onTestFinished(() => blocker.end());
    await blocker.query('BEGIN; LOCK TABLE idempotency_keys IN SHARE MODE');
    const keys = Array.from({ length: 80 }, () => randomUUID());
    const answered = [];
    const sent = keys.map((key) => charge(key).then((reply) => answered.push(reply)));

    await expect.poll(() => answered.length).toBeGreaterThanOrEqual(72);
    expect(
      new Set(answered.map(({ status, body, headers }) => `${status} ${body.code} ${headers.get('retry-after')}`)),
    ).toEqual(new Set(['503 overloaded 1']));
    expect((await fetchPayment(earlier)).status).toBe('open');
    expect((await stack.api('GET', checkoutPath(earlier))).status).toBe(200);
    await blocker.query('COMMIT');
    await Promise.all(sent);

    const shed = answered.filter(({ status }) => status === 503).length;
    const references = [];
    for (const key of keys) references.push((await charge(key)).body.reference);
    const charged = async () => (await stack.movements()).map(({ reference }) => reference).sort();
    await expect.poll(charged).toEqual(references.sort());
    expect(await query(stack.databaseUrl, "SELECT FROM events WHERE type = 'request.replayed'")).toHaveLength(
      keys.length - shed,
    );
    const metrics = await stack.api('GET', '/api/metrics', { headers: { authorization: 'Bearer open' } });
    expect(metrics.body).toContain(`marra_shed_requests_total{limit="new_work"} ${shed}`);
  });

  test.each([
    ['long polls', 'GET', (path: string) => `${path}?after_version=1`, 16],
    ['forms with no body yet', 'POST', () => '/console/sign-in', 2],
    ['API requests with no body yet', 'POST', (path: string) => `${path}/email`, 2],
  ])('%s give their places back when their callers hang up', async (_name, method, pathFrom, share) => {
    const url = stack.url + pathFrom(checkoutPath((await create()).body));
    /** Opens one more than an address may have, and counts those that are let in. */
    async function admitted() {
      const headers = method === 'POST' ? { 'content-length': 100 } : {};
      const sent = Array.from({ length: share + 1 }, () => request(url, { method, headers }).on('error', () => {}));
      const answered = [];
      for (const one of sent) one.on('response', ({ statusCode }) => answered.push(statusCode)).flushHeaders();
      await expect.poll(() => answered).toContain(429);
      await stack.api('GET', '/api/v1/payments');
      for (const one of sent) one.destroy();
      return sent.length - answered.length;
    }

    await expect.poll(admitted).toBe(share);
    await expect.poll(admitted).toBe(share);
  });
});

describe('with low rates, behind a proxy', () => {
  const env = { LIMIT_MERCHANT_RATE: '1', LIMIT_MISS_RATE: '1', TRUSTED_PROXIES: '1' };
  const { stack, create } = stackForFile({ env, worker: false });

  /** Sends bursts until one is refused, however slow the machine is. */
  async function untilRefused(send: () => ReturnType<typeof create>) {
    for (;;) {
      const refused = (await times(20, send)).find(({ status }) => status === 429);
      if (refused) return refused;
    }
  }

  test('a merchant past its rate of writes is refused, spends no key, and can still read', async () => {
    let created = 0;
    const refused = await untilRefused(async () => {
      const reply = await create();
      if (reply.status === 201) created++;
      return reply;
    });

    expect([refused.body.code, refused.body.retry, refused.headers.get('retry-after')]).toEqual([
      'rate_limited',
      'same_key',
      '1',
    ]);
    expect(await query(stack.databaseUrl, 'SELECT FROM idempotency_keys')).toHaveLength(created);
    expect((await stack.api('GET', '/api/v1/payments')).status).toBe(200);
  });

  test.each([
    ['keys', '198.51.100.1', 'GET', () => '/api/v1/payments', 401],
    ['tokens', '198.51.100.2', 'GET', () => `/api/checkout/t_${randomUUID().slice(0, 8)}`, 404],
    ['signatures', '198.51.100.3', 'POST', () => '/api/webhooks/sandbox/acc_1', 401],
  ])(
    'guessing %s is stopped, whatever address is forged, and stops nobody else',
    async (_name, address, method, path, usual) => {
      const readAsMerchant = async () =>
        (await stack.api('GET', '/api/v1/payments', { headers: { 'x-forwarded-for': address } })).status;
      await expect.poll(readAsMerchant).toBe(200);
      let forged = 0;
      const guess = (real: string) =>
        stack.api(method, path(), {
          headers: {
            authorization: `Bearer ${randomUUID()}`,
            'x-forwarded-for': `203.0.113.${forged++ % 250}, ${real}`,
          },
        });

      expect((await untilRefused(() => guess(address))).body.detail).toContain('wrong keys');
      expect((await guess('198.51.100.99')).status).toBe(usual);
      await expect.poll(readAsMerchant).toBe(200);
    },
  );
});
