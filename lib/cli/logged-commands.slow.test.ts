import { afterAll, expect, test } from 'vitest';
import { testFolder } from '@/e2e/support/postgres';
import { SECRET, startTestEngine } from '@/lib/payments/engine.fixtures';
import { claimInstallation } from '@/lib/store/installation';
import { createApiKey, hashApiKey } from '@/lib/store/merchants';
import { beginPause } from '@/lib/store/pause';
import { contentsOf, expectOnlyWithEntry } from '@/lib/support/staff-log.fixtures';
import { marra } from './cli.fixtures';

const { engine, merchantId, providerAccountId: account, standIn, stop } = await startTestEngine();
const { database } = engine;
const { prisma, pool } = database;
await claimInstallation(database, { mode: 'sandbox', secret: SECRET });
afterAll(stop);

const settings = { DATABASE_URL: pool.options.connectionString, MARRA_SECRET: SECRET, MARRA_DATA_DIR: testFolder() };
const contents = contentsOf(pool, ['api_keys', 'provider_accounts', 'settlement_imports']);
const pause = async () => (await pool.query('SELECT paused_at FROM installation')).rows;

async function run(command: string, input?: string) {
  const { code, stdout, stderr } = await marra(settings, command.split(' '), input);
  if (code !== 0) throw new Error(stdout + stderr);
}

const hash = hashApiKey(await createApiKey(database, merchantId, 'sandbox'));
const key = await prisma.apiKey.findFirstOrThrow({ where: { hash } });

test.each([
  ['key.created', `key create ${merchantId}`, ''],
  ['key.revoked', `key revoke ${key.id}`, ''],
  ['provider.connected', `provider connect ${merchantId} sandbox`, JSON.stringify(standIn.credentials(standIn.url))],
  ['provider.secret_added', `provider-webhooks add-secret ${account}`, 'whsec_a_long_enough_secret'],
  ['provider.secret_retired', `provider-webhooks retire-secret ${account}`, ''],
  ['books.reconciled', 'reconcile', ''],
])('%s takes effect only with its entry', async (action, command, input) => {
  const entry = await expectOnlyWithEntry(pool, action, contents, () => run(command, input));
  expect(entry).toMatchObject({ operator_id: null, merchant_id: merchantId });
});

test('a dry run leaves no entry', async () => {
  const before = await prisma.staffAction.count();
  await run('reconcile --dry-run');
  expect(await prisma.staffAction.count()).toBe(before);
});

test.each(['--nothing-lost', `--skip ${account}`])('a restore resumes only with its entry (%#)', async (option) => {
  await beginPause(database);
  await expectOnlyWithEntry(pool, 'books.restored', pause, () => run(`restore ${option}`));
});

test('a recovery changes nothing before its entry is written', async () => {
  const installation = async () => (await pool.query('SELECT paused_at, whole_until FROM installation')).rows;
  await expectOnlyWithEntry(pool, 'books.restore_begun', installation, () => run(`restore --skip ${account}`));
});
