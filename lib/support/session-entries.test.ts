import { makeSignature } from 'better-auth/crypto';
import { URI } from 'otpauth';
import { expect, test } from 'vitest';
import { deriveKey } from '@/lib/platform/encryption';
import { settings } from '@/lib/platform/settings';
import { database } from '@/lib/store/database';
import { confirmFactor, giveCode, offeredFactor, offerFactor } from './second-factor';
import { readSession, signIn, signOut } from './sessions';
import { actionsBy, hire, openSession, PASSWORD, sessionsOf, startOwnDatabase } from './staff.fixtures';
import { expectOnlyWithEntry, whileUnwritable } from './staff-log.fixtures';

await startOwnDatabase();
const { prisma, pool } = database();

/** A request from the browser that holds the session's cookie. */
async function holding({ token }: { token: string }) {
  const signature = await makeSignature(token, deriveKey(settings().secret, 'operator sessions').toString('base64url'));
  return new Headers({ cookie: `marra.session_token=${encodeURIComponent(`${token}.${signature}`)}` });
}

/** The operator's sessions that a cookie would open. */
async function usable(operator: { id: string }) {
  const read = await Promise.all((await sessionsOf(operator)).map(async (row) => readSession(await holding(row))));
  return read.filter(Boolean);
}

async function signedIn() {
  const operator = await hire();
  await openSession(operator);
  return { operator, headers: await holding((await sessionsOf(operator))[0]) };
}

test('a password opens a session only with its entry, and for 12 hours', async () => {
  const operator = await hire();
  const enter = () => signIn(new Headers(), { email: operator.email, password: PASSWORD });
  await expectOnlyWithEntry(pool, 'session.signed_in', () => usable(operator), enter);
  const [{ id }] = await usable(operator);
  const { createdAt, expiresAt } = await prisma.operatorSession.findUniqueOrThrow({ where: { id } });
  expect(expiresAt.getTime() - createdAt.getTime()).toBe(12 * 60 * 60 * 1000);
});

test('a code is spent, and opens the console, only with its entry', async () => {
  const operator = await hire();
  const first = await openSession(operator);
  await offerFactor(first);
  const [backup] = await confirmFactor(first, URI.parse((await offeredFactor(first)).uri).generate());
  const session = await openSession(operator);
  const state = () =>
    Promise.all([
      prisma.operatorFactor.findUnique({ where: { operatorId: operator.id } }),
      prisma.operatorSession.findUnique({ where: { id: session.id } }),
    ]);
  await expectOnlyWithEntry(pool, 'session.signed_in', state, () => giveCode(session, backup));
});

test('signing out commits with its entry', async () => {
  const { operator, headers } = await signedIn();
  // Checked at the commit, which is where a crash would leave things.
  await pool.query(`
    CREATE FUNCTION require_entry() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      ASSERT EXISTS (SELECT FROM staff_actions
        WHERE operator_id = OLD.operator_id AND action = 'session.signed_out' AND xmin = pg_current_xact_id()::xid);
      RETURN NULL; END $$;
    CREATE CONSTRAINT TRIGGER with_entry AFTER DELETE ON operator_sessions DEFERRABLE INITIALLY DEFERRED
      FOR EACH ROW WHEN (OLD.operator_id = '${operator.id}') EXECUTE FUNCTION require_entry()`);
  await signOut(headers);
  await signOut(headers);
  expect(await sessionsOf(operator)).toEqual([]);
  expect(await actionsBy(operator)).toEqual(['session.signed_in', 'session.signed_out']);
});

test('a log that cannot be written keeps nobody signed in', async () => {
  const { operator, headers } = await signedIn();
  expect(String(await whileUnwritable(pool, 'staff_actions', () => signOut(headers)))).toContain('unwritable');
  expect(await sessionsOf(operator)).toEqual([]);
});
