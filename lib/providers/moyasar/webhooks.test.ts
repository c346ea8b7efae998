import { pino } from 'pino';
import { expect, test } from 'vitest';
import { dumpDatabase } from '@/e2e/support/dump';
import { receiveProviderWebhook } from '@/lib/http/provider-webhook';
import { replyTo } from '@/lib/http/route';
import { createEngine } from '@/lib/payments/engine';
import { SECRET } from '@/lib/payments/engine.fixtures';
import { PROVIDER_WEBHOOK } from '@/lib/store/queues';
import { addWebhookSecret } from '@/lib/store/webhook-secrets';
import { runJobs } from '@/lib/worker/jobs.fixtures';
import { engineAtMoyasar } from './moyasar.fixtures';
import { readWebhook } from './webhooks';

const SHARED = 'a-shared-secret-with-no-telling-prefix';
const EVENT = { id: 'e1', type: 'payment_paid', live: false, secret_token: SHARED, data: { id: 'p1' } };

const read = (changes, mode = 'sandbox') =>
  readWebhook(mode, { body: Buffer.from(JSON.stringify({ ...EVENT, ...changes })) }, ['an older one', SHARED]);

test.each([
  ['no secret', { secret_token: undefined }, 'sandbox'],
  ['an empty secret', { secret_token: '' }, 'sandbox'],
  ['most of the secret', { secret_token: SHARED.slice(0, -1) }, 'sandbox'],
  ['a live flag in test mode', { live: true }, 'sandbox'],
  ['a test flag in live mode', {}, 'live'],
])('an event with %s is not authentic', (_name, changes, mode) => {
  expect(read(changes, mode)).toBe('not_authentic');
});

test('both spellings of a failure name the charge, by its id alone, and a transfer names none', () => {
  for (const type of ['payment_failed', 'payment_faild']) {
    const event = read({ type, data: { id: 'p1', metadata: { reference: '123456789012' } } });
    expect([event.type, event.charge]).toEqual(['payment_failed', { chargeProviderId: 'p1' }]);
  }
  expect(read({ type: 'balance_transferred' }).charge).toBeNull();
});

test('the secret is in neither a dump nor the log, and the verification code is in the log', async () => {
  const t = await engineAtMoyasar();
  const lines = [];
  const engine = createEngine({ ...t.parts, log: pino({ level: 'trace' }, { write: (line) => lines.push(line) }) });
  await addWebhookSecret(engine.database, SECRET, t.providerAccountId, SHARED);
  const payment = await t.pay();
  await t.standIn.refundInDashboard(payment.reference, 300);
  const real = JSON.parse((await t.standIn.webhook(payment.reference, SHARED)).body);

  const statuses = [];
  for (const body of [
    JSON.stringify(real),
    JSON.stringify({ ...EVENT, type: 'webhook_verification', data: { verification_code: '048213' } }),
    JSON.stringify({ ...EVENT, live: true }),
    JSON.stringify({ ...EVENT, data: 'nonsense' }),
    JSON.stringify(real).slice(0, -1),
  ]) {
    const request = new Request(engine.publicUrl, { method: 'POST', body });
    const params = { provider: 'moyasar', account: t.providerAccountId };
    statuses.push((await replyTo({ engine, request, requestId: 'req_1', params }, receiveProviderWebhook)).status);
  }
  await runJobs(engine, PROVIDER_WEBHOOK);
  await engine.drain();
  expect([statuses, (await t.load(payment)).amountRefunded]).toEqual([[200, 200, 401, 400, 401], 300]);

  const dump = await dumpDatabase(engine.database.pool.options.connectionString);
  expect(dump).toContain(real.id);
  expect(lines.join()).toContain('048213');
  expect(dump + lines.join()).not.toContain(SHARED);
});
