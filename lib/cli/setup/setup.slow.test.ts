import { expect, onTestFinished, test } from 'vitest';
import { startSandboxStandIn } from '@/e2e/stand-ins/sandbox/stand-in';
import { createTestDatabase } from '@/e2e/support/database';
import { testFolder } from '@/e2e/support/postgres';
import { openDatabase } from '@/lib/store/database';
import { findKeyHolder, hashApiKey } from '@/lib/store/merchants';
import { marra } from '../cli.fixtures';

test('the commands take an empty database to one that the doctor passes', async () => {
  const [{ url, drop }, standIn] = await Promise.all([createTestDatabase(), startSandboxStandIn()]);
  const database = openDatabase(url);
  onTestFinished(() => Promise.all([standIn.stop(), database.pool.end().then(drop)]));
  const settings = { DATABASE_URL: url, MARRA_DATA_DIR: testFolder(), CASE_OWNER: 'owner@shop.example' };
  const run = (command: string, input?: string) => marra(settings, command.split(' '), input);

  const merchant = (await run('merchant add Shop --time-zone Asia/Riyadh')).stdout.trim();
  const credentials = JSON.stringify(standIn.credentials(standIn.url), null, 2);
  const [broken, connected] = await Promise.all([
    run(`provider connect ${merchant} sandbox`, credentials.replace('"sk_', 'sk_')),
    run(`provider connect ${merchant} sandbox --shared`, credentials),
    run('operator add Owner@shop.example --name Owner --role admin', 'a long enough password\n'),
  ]);
  expect(broken).toMatchObject({ code: 2, stderr: expect.stringMatching(/^Standard input must hold .*\n$/) });
  const [, account] = /\/api\/webhooks\/sandbox\/(acc_\w+)/.exec(connected.stdout) ?? [];
  const [key] = await Promise.all([
    run(`key create ${merchant}`),
    run(`provider-webhooks add-secret ${account}`, 'whsec_a_long_enough_secret\n'),
  ]);
  const holder = () => findKeyHolder(database, hashApiKey(key.stdout.trim()));
  expect(await holder()).toEqual({ merchantId: merchant, providerAccountId: account });

  const [list, json, doctor] = await Promise.all([
    run('merchant list'),
    run('merchant list --json'),
    run('doctor --provider'),
  ]);
  expect(list.stdout).toContain(`${account}  sandbox ${standIn.account}, takes new payments, shared`);
  expect(doctor).toMatchObject({ code: 0, stdout: expect.stringContaining('15 ok, 0 failed, 1 skipped') });
  const listed = JSON.parse(json.stdout);
  expect(listed).toEqual([
    {
      id: merchant,
      name: 'Shop',
      timeZone: 'Asia/Riyadh',
      providerAccounts: [{ id: account, provider: 'sandbox', account: standIn.account, shared: true }],
      apiKeys: [{ id: expect.stringMatching(/^key_/), hint: key.stdout.trim().slice(-4) }],
    },
  ]);
  await run(`key revoke ${listed[0].apiKeys[0].id}`);
  expect(await holder()).toBeUndefined();

  await run(`provider-webhooks retire-secret ${account}`);
  const logged = await database.prisma.staffAction.findMany({ where: { subject: account }, orderBy: { id: 'asc' } });
  expect(logged.map(({ action, merchantId }) => [action, merchantId])).toEqual([
    ['provider.connected', merchant],
    ['provider.secret_added', merchant],
    ['provider.secret_retired', merchant],
  ]);
});

test('an operator who is locked out is let back in from the command line', async () => {
  const { url, drop } = await createTestDatabase();
  const { prisma, pool } = openDatabase(url);
  onTestFinished(() => pool.end().then(drop));
  const settings = { DATABASE_URL: url, MARRA_DATA_DIR: testFolder() };
  const run = (command: string) => marra(settings, ['operator', ...command.split(' ')]);
  const factor = { create: { secret: '', lastStep: 0 } };
  await prisma.operator.create({ data: { id: 'opr_1', email: 'a@shop.example', name: 'A', role: 'admin', factor } });

  await run('reset-factor A@shop.example');
  const [list, password, stranger] = await Promise.all([
    run('list'),
    run('reset-password a@shop.example'),
    run('reset-factor b@shop.example'),
  ]);
  expect(list.stdout).toBe('a@shop.example  A  admin  no second factor\n');
  expect(password.stdout).toMatch(/^\w{28}\n$/);
  expect(stranger).toMatchObject({ code: 2, stderr: expect.stringContaining('No operator has that email') });
  expect(await prisma.staffAction.findMany({ orderBy: { id: 'asc' } })).toMatchObject([
    { action: 'operator.factor_reset', operatorId: null, subject: 'a@shop.example' },
    { action: 'operator.password_reset' },
  ]);
});
