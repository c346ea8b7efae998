import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { callApi } from '@/e2e/support/http';
import { reservePort } from '@/e2e/support/ports';
import { query } from '@/e2e/support/postgres';
import { sandboxControl } from '@/e2e/support/sandbox-control';
import { CLIENT_ADDRESS_HEADER } from '@/lib/platform/own-server';
import { checkoutPath, stackForFile } from './api.fixtures';

const METRICS_TOKEN = 'marked-metrics-token';
const CARD = '4242424242424242';
const CUSTOMER = { email: 'marked.payer@example.com', phone: '+966500007777' };
const workerPort = await reservePort();
const { stack, create, post, stopWorker } = stackForFile({
  env: { LOG_LEVEL: 'debug', METRICS_TOKEN, WORKER_METRICS_PORT: String(workerPort), RISK_ADDRESS_DECLINES: '3' },
});

const webLines = () =>
  stack.web
    .output()
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line));

test('a request id leads to the payment, the key, the operation, the provider and the ledger', async () => {
  await stopWorker();
  const key = randomUUID();
  const { body: payment } = await create({ source: 'tok_ok' }, { key });
  await callApi('GET', stack.url + checkoutPath(payment));

  await expect
    .poll(webLines)
    .toContainEqual(expect.objectContaining({ level: 20, route: '/api/checkout/{token}', status: 200 }));
  const { requestId } = webLines().find((line) => line.key === key);
  const chain = { paymentId: payment.id, key, operationId: expect.any(String) };
  expect(webLines().filter((line) => line.requestId === requestId)).toMatchObject([
    { ...chain, status: 'processing' },
    { ...chain, status: 'succeeded', providerId: expect.any(String), ledgerIds: [expect.any(String)] },
    { level: 30, method: 'POST', route: '/api/v1/payments', status: 201, ms: expect.any(Number) },
  ]);
});

test('web and worker each serve their metrics, to the token alone', async () => {
  for (const origin of [stack.url, `http://127.0.0.1:${workerPort}`]) {
    const scrape = (token: string) => fetch(`${origin}/api/metrics`, { headers: { authorization: `Bearer ${token}` } });
    expect((await scrape(stack.apiKey)).status).toBe(401);
    expect(await (await scrape(METRICS_TOKEN)).text()).toContain('marra_database_up 1');
  }
});

test('naming another address each time does not get a browser past its limit', async () => {
  await stopWorker();
  const codes = [];
  for (let count = 0; count < 4; count++) {
    const headers = { [CLIENT_ADDRESS_HEADER]: `203.0.113.${count}`, 'x-forwarded-for': `203.0.113.${count}` };
    const attempts = `${checkoutPath((await create()).body)}/attempts`;
    codes.push((await post(attempts, { attempt: 1, source: 'tok_declined' }, { headers })).body.failure.code);
  }
  await query(stack.databaseUrl, 'DELETE FROM rate_limits');

  expect(codes).toEqual(['card_declined', 'card_declined', 'card_declined', 'too_many_attempts']);
});

test('no process prints a secret, a token, an email address or a card number, whatever fails', async () => {
  const source = await sandboxControl(stack.sandboxUrl).tokenize(CARD);
  const { body: payment } = await create({ customer: CUSTOMER }, { key: `order of ${CUSTOMER.email}` });
  const path = checkoutPath(payment);
  stack.providerProxy.cutReply({ method: 'POST', path: '/v1/charges' });
  expect((await post(`${path}/attempts`, { attempt: 1, source })).body.status).toBe('succeeded');
  expect((await create({ source: CARD })).status).toBe(400);
  expect((await stack.api('GET', `/api/v1/payments/${CARD}`)).status).toBe(404);

  const hook = (await stack.api('PUT', '/api/v1/risk-hook', { body: { url: `${stack.url}/api/health?key=marked` } }))
    .body;
  expect((await create({ source: 'tok_ok', customer: CUSTOMER })).body.code).toBe('risk_unavailable');
  await stack.api('DELETE', '/api/v1/risk-hook');

  // PostgreSQL quotes the value that it cannot cast: first on a write, and then on every read.
  await query(stack.databaseUrl, 'ALTER TABLE payments ADD CHECK (customer_phone::int > 0) NOT VALID');
  expect((await create({ customer: CUSTOMER })).status).toBe(503);
  await query(
    stack.databaseUrl,
    `ALTER TABLE ledger_transfers RENAME TO kept;
     CREATE VIEW ledger_transfers AS SELECT payment_id, cause, (SELECT customer_phone || 'x' FROM payments
       WHERE id = payment_id)::bigint AS amount FROM kept`,
  );
  expect((await callApi('GET', stack.url + path)).status).toBe(503);
  await (await fetch(payment.checkout_url)).text();
  await query(stack.databaseUrl, 'UPDATE operations SET next_check_at = now()');
  await expect.poll(stack.worker.output).toContain('background work failed');

  const processes = [stack.web, stack.worker, stack.sandbox];
  await Promise.all(processes.map(({ stop }) => stop()));
  const output = processes.map((process) => process.output()).join('\n');
  const token = path.slice(path.lastIndexOf('/') + 1);
  const marked = [CARD, CUSTOMER.email, CUSTOMER.phone, source, token, stack.apiKey, hook.secret, 'marked'];
  expect(output).toContain('request failed');
  expect(output).toContain('web stopped');
  expect(marked.filter((value) => output.includes(value))).toEqual([]);
});
