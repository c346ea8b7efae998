import { afterAll, expect, test, vi } from 'vitest';
import { DAY_MS } from '@/lib/domain/limits';
import { engine } from '@/lib/payments/engine';
import { SECRET, startTestEngine } from '@/lib/payments/engine.fixtures';
import { database } from '@/lib/store/database';
import { claimInstallation } from '@/lib/store/installation';
import { createApiKey, hashApiKey } from '@/lib/store/merchants';
import { addWebhookSecret } from '@/lib/store/webhook-secrets';
import { contentsOf, expectOnlyWithEntry, whileUnwritable } from '@/lib/support/staff-log.fixtures';
import { POST as upload } from '../settlements/upload/route';
import * as keys from './merchants/[id]/keys/actions';
import * as providers from './merchants/[id]/providers/actions';
import * as webhooks from './merchants/[id]/webhooks/actions';

const ADMIN = vi.hoisted(() => ({ id: 'opr_admin', email: 'admin@shop.example' }));
vi.mock('@/app/console/access', () => ({ requirePermission: async () => ADMIN, permitFetch: async () => ADMIN }));
vi.mock('@/app/_shared/language', () => ({ chosenLocale: async () => 'en' }));
vi.mock('next/cache', () => ({ refresh() {} }));
vi.mock('next/navigation', async (original) => ({ ...(await original<object>()), redirect() {} }));

const marra = await startTestEngine();
const { merchantId, providerAccountId: account, standIn } = marra;
const { prisma, pool } = marra.engine.database;
await claimInstallation(marra.engine.database, { mode: 'sandbox', secret: SECRET });
vi.stubEnv('DATABASE_URL', pool.options.connectionString);
vi.stubEnv('MARRA_SECRET', SECRET);
afterAll(async () => {
  await engine().drain();
  await database().pool.end();
  await marra.stop();
});

// No worker runs, so nothing is sent to it.
const ENDPOINT = { url: `${standIn.url}/in`, everyType: 'on' };
const credentials = standIn.credentials(standIn.url);
const contents = contentsOf(pool, ['api_keys', 'provider_accounts', 'webhook_endpoints', 'pgboss.job']);

function formOf(fields: object) {
  const form = new FormData();
  for (const [name, value] of Object.entries({ merchant: merchantId, account, ...fields })) form.set(name, value);
  return form;
}

async function key() {
  const hash = hashApiKey(await createApiKey(database(), merchantId, 'sandbox'));
  return { key: (await prisma.apiKey.findFirstOrThrow({ where: { hash } })).id, grace: 'day' };
}

async function endpoint() {
  const { id } = await engine().endpoints.create(merchantId, { url: ENDPOINT.url });
  return { ...ENDPOINT, endpoint: id, description: 'Edited' };
}

async function delivery() {
  const { id: paymentId } = await marra.create({ source: 'tok_ok' });
  await marra.idle();
  return { ...(await endpoint()), event: (await prisma.merchantEvent.findFirstOrThrow({ where: { paymentId } })).id };
}

async function secrets() {
  await prisma.providerAccount.update({ where: { id: account }, data: { webhookSecrets: null } });
  await addWebhookSecret(database(), SECRET, account, 'whsec_the_first_secret');
  return { secret: 'whsec_the_second_secret' };
}

test.each([
  ['key.created', keys.submitNewKey, () => ({ name: 'Shop' })],
  ['key.rotated', keys.submitRotatedKey, key],
  ['key.revoked', keys.submitRevokedKey, key],
  ['provider.connected', providers.submitConnection, () => ({ provider: 'sandbox', ...credentials })],
  ['provider.keys_replaced', providers.submitNewKeys, () => credentials],
  ['provider.chosen', providers.submitCurrentAccount, () => ({})],
  ['provider.sharing_changed', providers.submitSharing, () => ({ shared: 'on' })],
  ['provider.secret_added', providers.submitWebhookSecret, secrets],
  ['provider.secret_retired', providers.submitRetiredSecret, secrets],
  ['endpoint.created', webhooks.submitNewEndpoint, () => ENDPOINT],
  ['endpoint.updated', webhooks.submitEditedEndpoint, endpoint],
  ['endpoint.secret_rotated', webhooks.submitRotatedSecret, endpoint],
  ['endpoint.deleted', webhooks.submitRemovedEndpoint, endpoint],
  ['delivery.resent', webhooks.submitResentEvent, delivery],
])('%s takes effect only with its entry', async (action, submit, prepare) => {
  const form = formOf(await prepare());
  const entry = await expectOnlyWithEntry(pool, action, contents, () => submit(form));
  expect(entry).toMatchObject({ operator_email: ADMIN.email, merchant_id: merchantId });
});

test('a change that is refused or fails leaves no entry', async () => {
  const before = await prisma.staffAction.count();
  expect(await keys.submitRevokedKey(formOf({ key: 'key_gone' }))).toHaveProperty('problem');
  await expect(webhooks.submitResentEvent(formOf({ ...(await endpoint()), event: 'evt_gone' }))).rejects.toThrow('404');
  const failure = await whileUnwritable(pool, 'provider_accounts', () => providers.submitNewKeys(formOf(credentials)));
  expect(String(failure)).toContain('unwritable');
  expect(await prisma.staffAction.count()).toBe(before);
});

test('a settlement file is imported only with its entry', async () => {
  await marra.create({ source: 'tok_ok' });
  await marra.idle();
  const [from, to] = [-DAY_MS, DAY_MS].map((ms) => new Date(Date.now() + ms).toISOString());
  const period = new URLSearchParams({ from, to });
  const authorization = `Bearer ${credentials.secretKey}`;
  const body = await (
    await fetch(`${standIn.url}/v1/settlements.csv?${period}`, { headers: { authorization } })
  ).text();
  const address = `http://localhost/console/settlements/upload?account=${account}&name=january.csv&units=major`;
  const headers = { 'content-type': 'application/octet-stream' };
  async function send() {
    const reply = await upload(new Request(address, { method: 'POST', headers, body }));
    if (!reply.ok) throw new Error(await reply.text());
  }

  const books = contentsOf(pool, ['settlement_imports', 'ledger_transfers']);
  const entry = await expectOnlyWithEntry(pool, 'books.settlement_uploaded', books, send);
  expect(entry).toMatchObject({ operator_id: ADMIN.id, subject: 'january.csv', detail: { account } });
});
