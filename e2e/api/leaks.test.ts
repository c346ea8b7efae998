import { randomUUID } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { dumpDatabase } from '@/e2e/support/dump';
import { query } from '@/e2e/support/postgres';
import { sandboxControl } from '@/e2e/support/sandbox-control';
import { startReceiver } from '@/lib/notify/webhooks.fixtures';
import { checkoutPath, ORDER, stackForFile } from './api.fixtures';

const MARRA_SECRET = `marked-${randomUUID()}`;
const METRICS_TOKEN = `marked-${randomUUID()}`;
const { stack, post, create, fetchPayment, moved } = stackForFile({
  env: { MARRA_SECRET, METRICS_TOKEN, LOG_LEVEL: 'debug' },
});

const CARD = '4242424242424242';
const SPELLINGS = [CARD, '4242 4242 4242 4242', '4242-4242-4242-4242', '٤٢٤٢٤٢٤٢٤٢٤٢٤٢٤٢'];

const strayCards = (card: string) => [
  { description: `Card ${card}` },
  { order_id: card },
  { metadata: { note: card } },
  { metadata: { [card]: 'a key' } },
  { items: [{ name: card, unit_amount: ORDER.amount }] },
  { customer: { email: `${card}@example.com` } },
  { return_url: `https://shop.example/?card=${card}` },
  { source: card },
  { [card]: 'no such field' },
];

/** Types a card number into everything that is not a card's box. */
async function mistype(card: string) {
  for (const fields of strayCards(card)) expect([fields, (await create(fields)).status]).toEqual([fields, 400]);
  const open = checkoutPath((await create()).body);
  expect((await post(`${open}/attempts`, { attempt: 1, source: card })).status).toBe(400);
  expect((await post(`${open}/attempts`, { attempt: 1, source: 'tok_ok', email: `${card}@example.com` })).status).toBe(
    400,
  );
  expect((await post('/api/v1/payments', `{"description": "${card}`)).status).toBe(400);
  const inAddress = encodeURIComponent(card);
  for (const path of ['/api/v1/payments/', '/api/v1/payments?order_id=', '/api/checkout/', '/api/', '/pay/']) {
    expect((await stack.api('GET', path + inAddress)).status).toBeGreaterThanOrEqual(400);
  }
}

test('no card number or secret is in any process’s log, or in a dump of the database', async () => {
  const receiver = await startReceiver((response) => response.end('{"decision":"allow"}'));
  onTestFinished(() => void receiver.stop());
  await stack.receiveWebhooks();
  const inUrl = `marked-${randomUUID()}`;
  const url = `${receiver.url}/${inUrl}`;
  const endpoint = (await post('/api/v1/webhook-endpoints', { url })).body;
  const hook = (await stack.api('PUT', '/api/v1/risk-hook', { body: { url } })).body;
  const wrongKey = `marra_sandbox_${randomUUID()}`;
  await stack.api('GET', '/api/v1/payments', { headers: { authorization: `Bearer ${wrongKey}` } });
  await stack.api('GET', '/api/metrics', { headers: { authorization: `Bearer ${METRICS_TOKEN}` } });
  for (const card of SPELLINGS) await mistype(card);

  const sandbox = sandboxControl(stack.sandboxUrl);
  const tokens = [await sandbox.tokenize(CARD), await sandbox.tokenize(CARD), `tok_wallet${'x'.repeat(5_000)}`];
  const customer = { email: 'marked.customer@example.com', phone: '+966555000111' };
  const direct = (await create({ source: tokens[0], customer }, { key: CARD })).body;
  expect((await create({ source: tokens[0], customer }, { key: CARD })).body.id).toBe(direct.id);
  expect((await stack.api('GET', `/api/v1/payments?idempotency_key=${CARD}`)).body.data).toMatchObject([
    { id: direct.id },
  ]);
  const [paid, refused] = [(await create({ customer })).body, (await create()).body];
  await stack.api('GET', new URL(paid.checkout_url).pathname);
  await post(`${checkoutPath(paid)}/attempts`, { attempt: 1, source: tokens[1] }, { key: SPELLINGS[1] });
  await post(`${checkoutPath(refused)}/attempts`, { attempt: 1, source: tokens[2] });

  await expect.poll(async () => (await fetchPayment(refused)).attempts[0].status).toBe('failed');
  const unfinished = `SELECT FROM payments p WHERE id = ANY ($1) AND NOT ARRAY['webhook.received', 'webhook.delivered', 'notice.sent']
    <@ ARRAY (SELECT type FROM events WHERE payment_id = p.id)`;
  await expect.poll(() => query(stack.databaseUrl, unfinished, [[direct.id, paid.id]])).toEqual([]);
  expect([await moved(direct), await moved(paid)]).toEqual(Array(2).fill([['charge', ORDER.amount]]));
  await Promise.all([stack.web.stop(), stack.worker.stop()]);

  const secrets = [MARRA_SECRET, METRICS_TOKEN, stack.apiKey, wrongKey, stack.operator.password, inUrl];
  const nowhere = [
    ...SPELLINGS,
    ...secrets,
    ...tokens,
    ...[endpoint, hook].map(({ secret }) => secret.slice('whsec_'.length)),
  ];
  // The database must hold these. A log has no use for them.
  const notInLogs = [...nowhere, customer.email, customer.phone.slice(1), checkoutPath(paid).split('/').at(-1)];
  const logs = [stack.web, stack.worker, stack.sandbox].map((running) => running.output()).join('\n');
  const dump = await dumpDatabase(stack.databaseUrl);

  expect([logs.includes(paid.id), dump.includes(customer.email)]).toEqual([true, true]);
  expect(notInLogs.filter((marked) => logs.includes(marked))).toEqual([]);
  expect(nowhere.filter((marked) => dump.includes(marked))).toEqual([]);
});
