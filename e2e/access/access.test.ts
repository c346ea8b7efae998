import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { operatorOn } from '@/e2e/browser/console/operators';
import { createTestDatabase } from '@/e2e/support/database';
import { reservePort } from '@/e2e/support/ports';
import { query, testFolder } from '@/e2e/support/postgres';
import { environmentWith, LIVE_SETTINGS, startProcess } from '@/e2e/support/process';
import { startStack } from '@/e2e/support/stack';
import { LOOPBACK } from '@/lib/cli/ports';
import { prepareDatabase } from '@/lib/cli/prepare';
import { webProgram } from '@/lib/cli/programs';
import { projectPath } from '@/lib/cli/project';
import { plainReporter } from '@/lib/cli/reporter';
import { localUrlOf, readSettings } from '@/lib/platform/settings';
import { ROLES } from '@/lib/support/operators';
import { ask, builtEntries, tableRows } from './entries.fixtures';

// Written out here, so that a change to who may do what must be made twice.
const EVERYONE = ['operator', 'step enrol', 'payments.read', 'payments.assist', 'queues.work'];
const MONEY = ['payments.export', 'payments.move', 'payments.link', 'outcomes.decide', 'books'];
const OPEN_TO = {
  support: EVERYONE,
  finance: [...EVERYONE, ...MONEY],
  admin: [...EVERYONE, ...MONEY, 'settings', 'customers.erase'],
};
const CONSOLE_GUARDS = [...OPEN_TO.admin, 'step code', 'step password'];
const SIGN_IN = '/console/sign-in';
/** `requirePermission`, `requireSession`, or one of the functions that begin with them. */
const GUARD_CALL = /\b(require[A-Z]\w*|openMerchant)\(/;
const METRICS_TOKEN = randomUUID();

async function startLive() {
  const [database, port] = await Promise.all([createTestDatabase(), reservePort()]);
  const own = { PORT: String(port), DATABASE_URL: database.url, MARRA_DATA_DIR: testFolder() };
  const env = environmentWith({ ...LIVE_SETTINGS, ...own });
  await prepareDatabase(readSettings(env), plainReporter);
  const web = await startProcess(webProgram(env));
  return { url: localUrlOf(LOOPBACK, port), databaseUrl: database.url, stop: () => web.kill().then(database.drop) };
}

const [sandbox, live, entries, rows] = await Promise.all([
  startStack({ worker: false, env: { METRICS_TOKEN } }),
  startLive(),
  builtEntries(),
  tableRows(),
]);
afterAll(() => Promise.all([sandbox.stop(), live.stop()]));

const guards = new Map(rows);
const guardedBy = (...kinds) => entries.filter(({ name }) => kinds.includes(guards.get(name)));
const inConsole = guardedBy(...CONSOLE_GUARDS);
const named = (end) => entries.find(({ name }) => name.endsWith(end));

/** Signs a new operator in, then runs each statement with their id. The session is left in place for the guard to refuse. */
async function visitor(server, role, ...statements) {
  const login = await operatorOn(server, role);
  const { cookie } = await ask(server.url, named(' submitSignIn'), {}, login);
  expect(cookie).toContain('session_token=');
  for (const statement of statements) await query(server.databaseUrl, statement, [login.id]);
  return { cookie };
}

const ENROL = "INSERT INTO operator_factors (operator_id, secret, last_step) VALUES ($1, '', 0)";
const onOperator = (change) => `UPDATE operators SET ${change} WHERE id = $1`;
const onSession = (change) => `UPDATE operator_sessions SET ${change} WHERE operator_id = $1`;

/** Holds every entry of the console against what `expected` says of its guard. */
async function expectConsole(server, headers, expected) {
  const [seen, wanted] = [{}, {}];
  for (const entry of inConsole) {
    const { status, to } = await ask(server.url, entry, headers);
    const guard = guards.get(entry.name);
    const isSentAway = to?.startsWith(SIGN_IN) || (to && guard.startsWith('step'));
    const refusal = status === 401 || status === 403 || status >= 500 ? status : 'passes';
    seen[entry.name] = isSentAway ? to : refusal;
    const outcome = expected(guard);
    // A route that scripts call says 401 where a page would redirect.
    wanted[entry.name] = status === 401 && String(outcome).startsWith(SIGN_IN) ? 401 : outcome;
  }
  expect(seen).toEqual(wanted);
}

const asRole = (role) => (guard) => {
  if (OPEN_TO[role].includes(guard)) return 'passes';
  return guard.startsWith('step') ? '/console' : 403;
};
const owing = (step) => (guard) => (guard === `step ${step}` ? 'passes' : `${SIGN_IN}/${step}`);

test('the tables have one row for each page, route and action of the build', () => {
  expect(rows.map(([name]) => name).sort()).toEqual(entries.map(({ name }) => name).sort());
});

test('under /console, only signing in and out needs no session', () => {
  const open = entries.filter((entry) => entry.file.startsWith('app/console/') && !inConsole.includes(entry));
  expect(new Set(open.map(({ file }) => file))).toEqual(
    new Set([`app${SIGN_IN}/page.tsx`, `app${SIGN_IN}/actions.ts`]),
  );
});

test('no page leaves its guard to a layout, which a request from the router can skip', () => {
  const pages = inConsole.filter(({ name }) => name.startsWith('page'));
  expect(pages.filter(({ file }) => !GUARD_CALL.test(readFileSync(projectPath(file), 'utf8')))).toEqual([]);
});

// The first visitor waits for every page to be loaded.
describe('the console', { timeout: 360_000 }, () => {
  test.each(ROLES)('opens to %s what that role may do, and forbids the rest', async (role) => {
    await expectConsole(sandbox, await visitor(sandbox, role), asRole(role));
  });

  test('opens nothing with no sign-in, even to an API key', async () => {
    await expectConsole(sandbox, { authorization: `Bearer ${sandbox.apiKey}` }, () => SIGN_IN);
  });

  test.each([
    ['who is deactivated', onOperator('deactivated_at = now()')],
    ['whose session has expired', onSession("expires_at = now() - interval '1 minute'")],
    ['whose temporary password has expired', onOperator("password_expires_at = now() - interval '1 minute'")],
    ['who was too slow with the code', ENROL, onSession("created_at = now() - interval '11 minutes'")],
  ])('opens nothing to an admin %s', async (_who, ...statements) => {
    await expectConsole(sandbox, await visitor(sandbox, 'admin', ...statements), () => SIGN_IN);
  });

  test.each([
    ['code', ENROL],
    ['password', onOperator("password_expires_at = now() + interval '1 day'")],
  ])('opens only that step to an admin who owes a %s', async (step, statement) => {
    await expectConsole(sandbox, await visitor(sandbox, 'admin', statement), owing(step));
  });

  test('in live mode, opens only enrolment to an admin with no second factor', async () => {
    await expectConsole(live, await visitor(live, 'admin'), owing('enrol'));
  });

  test('in live mode, opens to an admin who has given a code', async () => {
    await expectConsole(live, await visitor(live, 'admin', ENROL, onSession('has_given_code = true')), asRole('admin'));
  });
});

// A neighbour on the same host is the hard case, because the browser sends it the cookie despite SameSite.
describe.each(
  [sandbox.sandboxUrl, 'null'].map((origin, index) => [['a neighbour', 'a sandboxed frame'][index], origin]),
)('from %s', (_name, origin) => {
  test("every action and changing route is refused, with an admin's cookie", async () => {
    const headers = { ...(await visitor(sandbox, 'admin')), origin };
    const changing = entries.filter((entry) => entry.actionId || (entry.method !== 'GET' && inConsole.includes(entry)));
    for (const entry of changing) {
      // Next aborts an action with a 500, which none gives to its own origin.
      expect.soft((await ask(sandbox.url, entry, headers)).status, entry.name).toBe(entry.actionId ? 500 : 403);
    }
  });

  test("a filled form changes nothing, where the console's own does", async () => {
    const admin = await visitor(sandbox, 'admin');
    const fields = { name: 'New', email: `${randomUUID()}@shop.example`, role: 'admin' };
    const added = () => query(sandbox.databaseUrl, 'SELECT role FROM operators WHERE email = $1', [fields.email]);
    await ask(sandbox.url, named(' submitNewOperator'), { ...admin, origin }, fields);
    expect(await added()).toEqual([]);
    await ask(sandbox.url, named(' submitNewOperator'), admin, fields);
    expect(await added()).toEqual([{ role: 'admin' }]);
  });
});

describe('outside the console', () => {
  const withKey = { authorization: `Bearer ${sandbox.apiKey}` };

  async function expectStatuses(guard, headers, isRight) {
    expect(guardedBy(guard)).not.toEqual([]);
    for (const entry of guardedBy(guard)) {
      const { status } = await ask(sandbox.url, entry, headers);
      expect.soft(isRight(status), `${entry.name} gave ${status}`).toBe(true);
    }
  }
  const passes = (status) => status < 500 && status !== 401 && status !== 403;

  test("the API needs a key, and an admin's session is not one", async () => {
    await expectStatuses('api key', await visitor(sandbox, 'admin'), (status) => status === 401);
    await expectStatuses('api key', { authorization: `Bearer ${METRICS_TOKEN}` }, (status) => status === 401);
    await expectStatuses('api key', withKey, passes);
  });

  test('neither a key nor a session stands in for a token or a signature', async () => {
    const headers = { ...withKey, ...(await visitor(sandbox, 'admin')) };
    await expectStatuses('token', headers, (status) => status === 401 || status === 404);
    await expectStatuses('signature', headers, (status) => status === 400 || status === 401);
  });

  test('what is public answers a stranger', () => expectStatuses('public', {}, passes));
});
