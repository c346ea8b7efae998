import { describe, expect, onTestFinished, test } from 'vitest';
import type { StandIn } from '@/e2e/conformance/stand-in';
import { STAND_INS } from '@/e2e/conformance/variants';
import { auditAccount } from '@/lib/books/audit';
import { HOUR_MS } from '@/lib/domain/limits';
import { SECRET, startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { encrypt } from '@/lib/platform/encryption';
import { openDatabase } from '@/lib/store/database';
import { addWebhookSecret } from '@/lib/store/webhook-secrets';
import { startMailServer } from '@/lib/worker/mail.fixtures';
import { marra } from '../cli.fixtures';
import { examine } from './examine';

/** An installation with nothing wrong. */
async function healthy(standIn?: StandIn) {
  const [t, smtp] = await Promise.all([startTestEngine({ standIn }), startMailServer()]);
  onTestFinished(() => Promise.all([t.stop(), smtp.stop()]));
  t.parts.settings.mail.smtp = { host: '127.0.0.1', port: smtp.port, secure: false, auth: undefined };
  const { database, caseOwner } = t.engine;
  await database.prisma.operator.create({ data: { id: 'opr_1', email: caseOwner, name: 'Owner', role: 'admin' } });
  await addWebhookSecret(database, SECRET, t.providerAccountId, 'whsec_a_long_enough_secret');
  return { ...t, smtp };
}

type Harm = (t: Awaited<ReturnType<typeof healthy>>) => unknown;

const sql = (statement: string) => (t: TestEngine) => t.engine.database.pool.query(statement);

/** Has the checks connect with other parameters. */
const connecting = (parameters: Record<string, string>) => (t: TestEngine) => {
  const url = new URL(t.engine.database.pool.options.connectionString ?? '');
  url.search = String(new URLSearchParams(parameters));
  const database = openDatabase(url.href);
  onTestFinished(() => database.pool.end());
  t.parts.database = database;
};

function revokeKeys({ engine, standIn, proxy, providerAccountId }: TestEngine) {
  const credentials = encrypt(SECRET, providerAccountId, JSON.stringify(standIn.refusedCredentials(proxy.url)));
  return engine.database.prisma.providerAccount.updateMany({ data: { credentials } });
}

test.each<[string, string, Harm]>([
  ['mail', 'ECONNREFUSED', (t) => t.smtp.stop()],
  ['database', 'nobody_at_all', connecting({ user: 'nobody_at_all' })],
  ['durability', 'Turn on synchronous_commit', connecting({ options: '-c synchronous_commit=off' })],
  ['clock', 'NTP', (t) => t.workAfter(HOUR_MS)],
  ['clock', 'NTP', (t) => t.workAfter(-HOUR_MS)],
  ['migrations', '0007_operating', sql("DELETE FROM _prisma_migrations WHERE migration_name = '0007_operating'")],
  [
    'mode and secret',
    'a live database',
    sql("INSERT INTO installation (id, mode, secret_check) VALUES (1, 'live', '')"),
  ],
  ['case owner', 'not an operator', sql('DELETE FROM operators')],
  ['merchants', 'provider connect', sql('DELETE FROM provider_accounts')],
  ['keys', 'refused the key', revokeKeys],
  ['keys', 'not other', sql("UPDATE provider_accounts SET account = 'other'")],
  ['webhook secret', 'add-secret', sql('UPDATE provider_accounts SET webhook_secrets = NULL')],
])('"%s" fails alone, saying "%s"', async (name, words, harm) => {
  const t = await healthy();
  await harm(t);
  const failed = (await examine(t.parts, { withTrial: false })).filter(({ status }) => status === 'failed');
  expect(failed).toMatchObject([{ name, detail: expect.stringContaining(words) }]);
  expect(await t.standIn.moved()).toEqual([]);
});

/** Moyasar has no test source that a server can use alone. */
const SKIPPED_STEPS = { moyasar: ['charge', 'replay', 'decline', 'close', 'refund'] };

describe('the trial', () => {
  test.each(STAND_INS)('of $provider passes, says what it skipped and leaves the audit clean', async (of) => {
    const t = await healthy(await of.variants[0].start());
    const checks = await examine(t.parts, { withTrial: true });
    const skipped = SKIPPED_STEPS[of.provider] ?? [];
    expect(checks.filter(({ status }) => status !== 'ok')).toMatchObject(
      skipped.map((name) => ({ name, status: 'skipped' })),
    );
    const moved = (await t.standIn.moved()).map(({ kind }) => kind);
    expect(moved).toEqual(skipped.includes('charge') ? [] : ['charge', 'refund']);
    await t.workAfter(HOUR_MS);
    const audit = await auditAccount(t.engine, t.providerAccountId, { since: new Date(0) });
    expect([audit.findings.listed, audit.unsettled.listed]).toEqual([[], []]);
  });

  test('fails at each step where the provider does something else', async () => {
    const t = await healthy();
    const [declined, invalid] = [async () => 'tok_declined', async () => 'tok_never_issued'];
    t.parts.providers.sandbox.trialSources = { pays: declined, declines: invalid, waits: declined };
    const failed = (await examine(t.parts, { withTrial: true })).filter(({ status }) => status === 'failed');
    expect(failed.map(({ name }) => name)).toEqual(['charge', 'replay', 'decline', 'close', 'refund']);
  });

  test('notices a provider that takes a replay for a new charge', async () => {
    const t = await healthy();
    let sends = 0;
    t.proxy.rewriteReply({ ...t.standIn.calls.charge, count: 2 }, ({ status, body }) => ({
      status,
      body: ++sends === 1 ? body : JSON.stringify({ ...JSON.parse(body), id: 'op_another' }),
    }));
    const failed = (await examine(t.parts, { withTrial: true })).filter(({ status }) => status === 'failed');
    expect(failed).toMatchObject([{ name: 'replay' }]);
  });
});

test('the command exits 1 on bad settings, and 2 when asked for a trial in live mode', async () => {
  const live = {
    MARRA_MODE: 'live',
    PUBLIC_URL: 'https://pay.example',
    MARRA_SECRET: SECRET,
    CASE_OWNER: 'owner@shop.example',
    SMTP_URL: 'smtp://127.0.0.1:1',
    MAIL_FROM: 'pay@shop.example',
  };
  const [bad, refused] = await Promise.all([
    marra({ PORT: 'many' }, ['doctor', '--json']),
    marra(live, ['doctor', '--provider']),
  ]);
  expect([bad.code, JSON.parse(bad.stdout)]).toMatchObject([1, { result: 'failed', checks: [{ name: 'settings' }] }]);
  expect(refused).toMatchObject({ code: 2, stdout: expect.stringContaining('test keys only') });
});
