import { randomUUID } from 'node:crypto';
import { beforeEach, expect, test } from 'vitest';
import { newId } from '@/lib/platform/ids';
import { database } from '@/lib/store/database';
import { ENTRIES_PER_PAGE, listAuditLog } from './audit-log';
import { isOperator } from './operators';
import { changePassword, confirmPassword, revokeOwnSessions } from './own-account';
import { signIn } from './sessions';
import { FAILURES_PER_ADDRESS } from './sign-in-limits';
import { actionsBy, hire, openSession, PASSWORD, sessionsOf, startOwnDatabase } from './staff.fixtures';
import { addOperator, changeStaff, temporaryPassword } from './staff-changes';
import { logStaffAction } from './staff-log';

await startOwnDatabase();
const { prisma, pool } = database();
beforeEach(() => pool.query('DELETE FROM operators; DELETE FROM rate_limits'));

const DEMOTE = { type: 'role_changed', role: 'support' };
const DEACTIVATE = { type: 'deactivated' };
const NEW_PASSWORD = 'a quite different password';

const change = (by, { id }, what) => changeStaff(database(), by, { id }, what);
const tryPassword = async ({ email }, password = PASSWORD) => (await signIn(new Headers(), { email, password })).kind;
const activeAdmins = () => prisma.operator.count({ where: { role: 'admin', deactivatedAt: null } });

test('the last active admin can be neither demoted nor deactivated', async () => {
  const [admin, former] = [await hire('admin'), await hire('admin')];
  await change(admin, former, DEACTIVATE);
  expect([await change(admin, admin, DEMOTE), await change(null, admin, DEACTIVATE)]).toEqual([
    'last_admin',
    'last_admin',
  ]);
  await change(admin, former, { type: 'reactivated' });
  expect(await change(admin, admin, DEACTIVATE)).toBe('own_account');
  expect(await change(admin, admin, DEMOTE)).toBeNull();
});

test('admins who remove each other, or themselves, at the same moment leave one', async () => {
  const [a, b] = [await hire('admin'), await hire('admin')];
  const races = [
    () => [change(a, b, DEMOTE), change(b, a, DEMOTE)],
    () => [change(a, b, DEACTIVATE), change(b, a, DEACTIVATE)],
    () => [change(a, a, DEMOTE), change(b, b, DEMOTE)],
    () => [change(a, b, DEACTIVATE), change(a, a, DEMOTE)],
  ];
  for (const race of [...races, ...races, ...races]) {
    await prisma.operator.updateMany({ data: { role: 'admin', deactivatedAt: null } });
    await Promise.all(race());
    expect(await activeAdmins()).toBe(1);
  }
});

test('deactivating ends the sessions, refuses the password and leaves no work without an owner', async () => {
  const [senior, admin, leaver] = [await hire('admin'), await hire('admin'), await hire()];
  const { id: merchantId } = await prisma.merchant.create({
    data: { id: newId('mer'), name: 'Shop', timeZone: 'UTC' },
  });
  const owner = leaver.email;
  const openCase = (resolvedAt = null) => {
    const about = { merchantId, kind: 'settlement', subject: randomUUID(), detail: {} };
    return prisma.case.create({ data: { id: newId('case'), ...about, owner, openedAt: new Date(), resolvedAt } });
  };
  const fileLetter = () => {
    const job = { queue: 'mail', data: {}, lastError: 'No', attempts: 1 };
    return prisma.deadLetter.create({ data: { id: randomUUID(), ...job, owner, createdAt: new Date() } });
  };
  const ownerOf = async (table, { id }) => (await table.findUnique({ where: { id } })).owner;
  const [open, resolved, letter] = [await openCase(), await openCase(new Date()), await fileLetter()];
  await openSession(leaver);

  expect(await change(admin, leaver, DEACTIVATE)).toBeNull();
  expect(await sessionsOf(leaver)).toEqual([]);
  expect([await tryPassword(leaver), await tryPassword(leaver, 'wrong')]).toEqual(['deactivated', 'refused']);
  expect(await sessionsOf(leaver)).toEqual([]);
  expect(await isOperator(database(), owner)).toBe(false);
  expect(await ownerOf(prisma.case, open)).toBe(admin.email);
  expect(await ownerOf(prisma.deadLetter, letter)).toBe(admin.email);
  expect(await ownerOf(prisma.case, resolved)).toBe(owner);
  // As when CASE_OWNER still names them.
  expect([(await openCase()).owner, (await fileLetter()).owner]).toEqual([senior.email, senior.email]);

  await change(admin, leaver, { type: 'reactivated' });
  expect([await tryPassword(leaver), (await openCase()).owner]).toEqual(['signed_in', owner]);
  expect(await actionsBy(admin)).toEqual(['operator.deactivated', 'operator.reactivated']);
  expect(await actionsBy(leaver)).toEqual([
    'session.signed_in',
    'session.refused',
    'session.password_refused',
    'session.signed_in',
  ]);
});

test('a temporary password must be replaced by another, before it expires', async () => {
  const admin = await hire('admin');
  const profile = { name: 'New', email: 'new@example.com', role: 'finance' };
  const { shown, stored } = await temporaryPassword();
  const add = () => addOperator(database(), admin, profile, stored);
  expect((await Promise.all([add(), add()])).sort()).toEqual([false, true]);

  const operator = await prisma.operator.findUnique({ where: { email: profile.email } });
  const session = await openSession(operator, shown);
  expect(session.owes).toBe('password');
  expect(await changePassword(session, shown, shown)).toBe('password_same');
  expect(await changePassword(session, 'short', 'short')).toBe('password_length');
  expect(await changePassword(session, NEW_PASSWORD, PASSWORD)).toBe('password_differs');
  expect(await changePassword(session, NEW_PASSWORD, NEW_PASSWORD)).toBeNull();
  expect((await openSession(operator, NEW_PASSWORD)).owes).toBeNull();

  await change(admin, operator, { type: 'password_reset', password: { ...stored, expiresAt: new Date(0) } });
  expect([await tryPassword(operator, NEW_PASSWORD), await tryPassword(operator, shown)]).toEqual([
    'refused',
    'expired',
  ]);
  await expect(changePassword(session, PASSWORD, PASSWORD)).rejects.toThrow();
});

test('a sign-in with the old password does not outlive a reset that overtakes it', async () => {
  const [operator, { stored }] = [await hire(), await temporaryPassword()];
  await Promise.all([tryPassword(operator), change(null, operator, { type: 'password_reset', password: stored })]);
  expect(await sessionsOf(operator)).toEqual([]);
});

test("an operator ends their own other sessions, and nobody else's", async () => {
  const [me, colleague] = [await hire(), await hire()];
  const [mine, second, theirs] = [await openSession(me), await openSession(me), await openSession(colleague)];
  await openSession(me);
  expect([await revokeOwnSessions(mine, theirs.id), await revokeOwnSessions(mine, second.id)]).toEqual([0, 1]);
  expect(await revokeOwnSessions(mine)).toBe(1);
  expect([await sessionsOf(me), await sessionsOf(colleague)]).toMatchObject([[{ id: mine.id }], [{ id: theirs.id }]]);
});

test('an open session is no way round the limit on guessing its password', async () => {
  const session = await openSession(await hire());
  expect(await confirmPassword(session, PASSWORD)).toBeNull();
  for (let tries = 0; tries < FAILURES_PER_ADDRESS; tries++) await confirmPassword(session, 'x'.repeat(200));
  expect(await confirmPassword(session, PASSWORD)).toMatchObject({ kind: 'limited' });
});

test('the audit log pages without a gap while it grows, filters, and cannot be rewritten', async () => {
  const operator = await hire();
  const log = (subject) => logStaffAction(database(), operator, 'payment.noted', { subject, paymentId: 'pay_1' });
  const subjects = Array.from({ length: ENTRIES_PER_PAGE + 3 }, (_, index) => String(index));
  for (const subject of subjects) await log(subject);
  await logStaffAction(database(), null, 'key.revoked');

  const list = (filter) => listAuditLog(database(), filter);
  const first = await list({ operatorId: operator.id });
  await log('later');
  const second = await list({ payment: ' pay_1\0', cursor: first.nextCursor });
  expect([...first.items, ...second.items].map(({ subject }) => subject)).toEqual(subjects.reverse());
  expect(second.nextCursor).toBeNull();
  expect((await list({ action: 'key.revoked', cursor: '9'.repeat(30) })).items).toMatchObject([{ operatorId: null }]);
  expect((await list({ action: 'payment.noted', operatorId: null })).items).toEqual([]);

  for (const sql of ["UPDATE staff_actions SET action = ''", 'DELETE FROM staff_actions', 'TRUNCATE staff_actions']) {
    await expect(pool.query(sql)).rejects.toThrow('append-only');
  }
});
