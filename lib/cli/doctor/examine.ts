import { verifyMailServer } from '@/lib/notify/mailer';
import { identify } from '@/lib/payments/connect-account';
import { createEngine, type Engine, type EngineParts } from '@/lib/payments/engine';
import type { Database } from '@/lib/store/database';
import { claimInstallation } from '@/lib/store/installation';
import { CURRENT_ACCOUNT_FIRST } from '@/lib/store/merchants';
import { pendingMigrations } from '@/lib/store/migrate';
import { isOperator } from '@/lib/support/operators';
import { type Check, check, demand, skipped } from './check';
import { tryProvider } from './trial';

/** Deadlines are written by one machine and judged by another, and a send's is some seconds. */
const MAX_CLOCK_SKEW_MS = 2_000;
const DURABILITY = ['fsync', 'synchronous_commit', 'full_page_writes'];

/** Every check that needs the database. Only the trial of a provider changes anything. */
export async function examine(parts: EngineParts, { withTrial }: { withTrial: boolean }): Promise<Check[]> {
  const { database, settings } = parts;
  const { smtp } = settings.mail;
  const mail = smtp
    ? await check('mail', () =>
        verifyMailServer(smtp, settings.mode).then(() => `${smtp.host} accepts our connection.`),
      )
    : skipped('mail', 'SMTP_URL is not set, so mail stays in the console.');
  const reached = await check('database', () => version(database));
  if (reached.status !== 'ok') return [mail, reached, skipped('the rest', 'They need the database.')];

  const checks = [mail, reached, await check('durability', () => durability(database))];
  checks.push(await check('clock', () => clock(parts)));
  for (const [name, needed] of [
    ['migrations', migrations],
    ['mode and secret', installation],
  ] as const) {
    checks.push(await check(name, () => needed(parts)));
    if (checks.at(-1)?.status !== 'ok') return [...checks, skipped('the rest', 'They need that put right.')];
  }
  checks.push(await check('case owner', () => caseOwner(parts)));

  const engine = createEngine(parts);
  checks.push(...(await examineAccounts(engine, withTrial).finally(() => engine.drain())));
  return checks;
}

async function version({ pool }: Database): Promise<string> {
  return `PostgreSQL ${(await pool.query('SHOW server_version')).rows[0].server_version} answers.`;
}

async function durability({ pool }: Database): Promise<string> {
  const sql = "SELECT name FROM pg_settings WHERE name = ANY($1) AND setting = 'off'";
  const off = (await pool.query(sql, [DURABILITY])).rows.map(({ name }) => name);
  demand(off.length === 0, `Turn on ${off.join(', ')}. A crash could lose a commit, and so charge twice.`);
  return `${DURABILITY.join(', ')} are on.`;
}

async function clock({ database, now }: EngineParts): Promise<string> {
  const asked = now().getTime();
  const theirs = (await database.pool.query('SELECT clock_timestamp() AS now')).rows[0].now.getTime();
  // The time that the question took is no skew.
  const skewMs = Math.max(asked - theirs, theirs - now().getTime(), 0);
  demand(skewMs <= MAX_CLOCK_SKEW_MS, `This machine is ${skewMs} ms from the database. Run NTP on both.`);
  return `Within ${MAX_CLOCK_SKEW_MS} ms of the database.`;
}

async function migrations({ database }: EngineParts): Promise<string> {
  const pending = await pendingMigrations(database.pool);
  demand(pending.length === 0, `Run \`marra migrate\` to apply ${pending.join(', ')}.`);
  return 'None is pending.';
}

async function installation({ database, settings }: EngineParts): Promise<string> {
  await claimInstallation(database, settings);
  return 'They are the ones that the database was set up with.';
}

async function caseOwner({ database, settings: { caseOwner: email } }: EngineParts): Promise<string> {
  demand(
    await isOperator(database, email),
    `${email} is not an operator. Set CASE_OWNER, or run \`marra operator add\`.`,
  );
  return `${email} is an operator.`;
}

async function examineAccounts(engine: Engine, withTrial: boolean): Promise<Check[]> {
  const merchants = await engine.database.prisma.merchant.findMany({
    select: { id: true, providerAccounts: { select: { id: true }, orderBy: CURRENT_ACCOUNT_FIRST } },
    orderBy: { id: 'asc' },
  });
  const checks = [
    await check('merchants', async () => {
      demand(merchants.length > 0, 'There is none. Run `marra merchant add`.');
      const lacking = merchants.filter(({ providerAccounts }) => providerAccounts.length === 0).map(({ id }) => id);
      demand(lacking.length === 0, `Run \`marra provider connect\` for ${lacking.join(', ')}.`);
      return `${merchants.length}, each with a provider.`;
    }),
  ];
  for (const { providerAccounts } of merchants) {
    for (const [index, { id }] of providerAccounts.entries()) {
      const opens = await check('keys', () => keys(engine, id));
      const own = [opens, await check('webhook secret', () => webhookSecret(engine, id))];
      if (withTrial && index === 0) {
        own.push(...(opens.status === 'ok' ? await tryProvider(engine, id) : [skipped('trial', 'It needs the keys.')]));
      }
      checks.push(...own.map((one) => ({ ...one, account: id })));
    }
  }
  return checks;
}

/** Loading the account refuses keys of the wrong mode. */
async function keys(engine: Engine, id: string): Promise<string> {
  const { adapter, traits, account, provider, mode } = await engine.accounts.get(id);
  const opened = await identify(adapter, traits.deadlineMs);
  demand(opened === account, `They open ${opened}, not ${account}. Run \`marra provider connect\` again.`);
  return `${provider} accepts them for ${account}, in ${mode} mode.`;
}

async function webhookSecret(engine: Engine, id: string): Promise<string> {
  const { length } = await engine.accounts.webhookSecrets(id);
  demand(length > 0, `There is none, so every webhook is refused. Run \`marra provider-webhooks add-secret ${id}\`.`);
  return length === 1 ? 'One is set.' : 'Two are set. Retire the older when the rotation is over.';
}
