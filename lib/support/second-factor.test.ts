import { URI } from 'otpauth';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { database } from '@/lib/store/database';
import { confirmFactor, giveCode, OFFER_MS, offeredFactor, offerFactor, renewBackupCodes } from './second-factor';
import { actionsBy, hire, openSession, sessionsOf, startOwnDatabase } from './staff.fixtures';

const STEP_MS = 30_000;
const WRONG = '00000-00000';

await startOwnDatabase();
// Time stands still, so that no code goes out of date on a slow machine.
beforeEach(() => vi.useFakeTimers({ toFake: ['Date'] }));
afterEach(() => vi.useRealTimers());

const wait = (ms) => vi.setSystemTime(Date.now() + ms);

async function appOf(session) {
  await offerFactor(session);
  const app = URI.parse((await offeredFactor(session)).uri);
  return { key: app.secret.base32, code: (steps = 0) => app.generate({ timestamp: Date.now() + steps * STEP_MS }) };
}

async function enrolled() {
  const operator = await hire();
  const first = await openSession(operator);
  const app = await appOf(first);
  const backups = await confirmFactor(first, app.code());
  return { ...app, operator, backups, session: await openSession(operator) };
}

const outcome = async (session, code) => (await giveCode(session, code))?.kind ?? 'accepted';

test('a key counts only once a code confirms it, which ends the other sessions', async () => {
  const operator = await hire();
  const [mine, other] = [await openSession(operator), await openSession(operator)];
  const [app, otherApp] = [await appOf(mine), await appOf(other)];
  expect((await appOf(mine)).key).toBe(app.key);
  expect(otherApp.key).not.toBe(app.key);
  expect(await confirmFactor(mine, '12345')).toBe('wrong_code');
  expect((await openSession(operator)).owes).toBeNull();

  expect(await confirmFactor(mine, app.code())).toHaveLength(10);
  expect(await sessionsOf(operator)).toMatchObject([{ id: mine.id, hasGivenCode: true }]);
  expect(await confirmFactor(other, otherApp.code())).toBe('no_offer');
  expect((await openSession(operator)).owes).toBe('code');
});

test('a set-up that was abandoned lapses, and the next has another key', async () => {
  const session = await openSession(await hire());
  const app = await appOf(session);
  wait(OFFER_MS + 1);
  expect(await offeredFactor(session)).toBeNull();
  expect(await confirmFactor(session, app.code())).toBe('no_offer');

  const next = await appOf(session);
  expect(next.key).not.toBe(app.key);
  expect(await confirmFactor(session, next.code())).toHaveLength(10);
});

test('neither the key nor a backup code can be read from the database', async () => {
  const { key, backups, session } = await enrolled();
  const offered = (await appOf(session)).key;
  const { rows } = await database().pool.query(
    'SELECT f::text FROM operator_factors f UNION SELECT s::text FROM operator_sessions s UNION SELECT a::text FROM staff_actions a',
  );
  for (const secret of [key, offered, backups[0], backups[0].replace('-', '')]) {
    expect(JSON.stringify(rows)).not.toContain(secret);
  }
});

test('a code works once, even from concurrent requests, and so does the one that enrolled', async () => {
  const { code, backups, session } = await enrolled();
  expect(await outcome(session, code())).toBe('used_code');
  for (const typed of [code(1), backups[0]]) {
    const results = await Promise.all([outcome(session, typed), outcome(session, typed)]);
    expect(results.filter((kind) => kind === 'accepted')).toHaveLength(1);
  }
});

test("a phone's clock may be one step off, but not two", async () => {
  const { code, session } = await enrolled();
  wait(10 * STEP_MS);
  const results = [];
  for (const steps of [-2, 2, -1, 1]) results.push(await outcome(session, code(steps)));
  expect(results).toEqual(['wrong_code', 'wrong_code', 'accepted', 'accepted']);
});

test('a code is taken in Arabic digits, with spaces and direction marks', async () => {
  const { code, backups, session } = await enrolled();
  const arabic = (text) => text.replace(/\d/g, (digit) => '٠١٢٣٤٥٦٧٨٩'[digit]);
  expect(await outcome(session, `\u200f ${arabic(code(1)).replace(/.../, '$& ')}\n`)).toBe('accepted');
  expect(await outcome(session, arabic(backups[0]).replace('-', ' '))).toBe('accepted');
  for (const typed of ['', 'abcdef', '1'.repeat(1e6)]) expect(await outcome(session, typed)).toBe('no_code');
});

test("new backup codes end the old, and another operator's never work", async () => {
  const [{ backups, session, operator }, other] = [await enrolled(), await enrolled()];
  const renewed = await renewBackupCodes(session);
  expect(await outcome(session, backups[0])).toBe('wrong_code');
  expect(await outcome(session, other.backups[0])).toBe('wrong_code');
  expect(await outcome(session, renewed[0])).toBe('accepted');
  expect(await actionsBy(operator)).toEqual([
    'session.signed_in',
    'account.factor_enrolled',
    'account.codes_renewed',
    'session.code_refused',
    'session.code_refused',
    'session.signed_in',
  ]);
});

test('wrong codes are limited across sessions, to 5 in minutes and 30 in a day', async () => {
  const { code, session, operator } = await enrolled();
  for (let round = 0; round < 6; round++) {
    const guesses = await Promise.all(Array.from({ length: 7 }, () => outcome(session, WRONG)));
    expect(guesses.filter((kind) => kind === 'wrong_code')).toHaveLength(5);
    wait(11 * STEP_MS);
  }
  expect(await outcome(await openSession(operator), code())).toBe('limited');
  wait(24 * 3_600_000);
  expect(await outcome(session, code())).toBe('accepted');
});
