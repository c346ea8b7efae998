import { HOUR_MS } from '@/lib/domain/limits';
import { randomHex } from '@/lib/platform/ids';
import type { Database } from '@/lib/store/database';
import type { Operator as OperatorRow } from '@/lib/store/generated/client';
import {
  changeOperators,
  endSessions,
  hashPassword,
  insertOperator,
  type NewOperator,
  type Role,
  type StoredPassword,
  storePassword,
  type Within,
} from './operators';
import { type Actor, logStaffAction, type StaffActionFacts } from './staff-log';

export const TEMPORARY_PASSWORD_HOURS = 72;
const ACTIVE_ADMIN = { role: 'admin', deactivatedAt: null } as const;

export type StaffChange =
  | { type: 'role_changed'; role: Role }
  | { type: 'password_reset'; password: StoredPassword }
  | { type: 'deactivated' | 'reactivated' | 'sessions_revoked' | 'factor_reset' };

export type StaffRefusal = 'unknown' | 'unchanged' | 'last_admin' | 'own_account' | 'not_admin';

export async function temporaryPassword(): Promise<{ shown: string; stored: StoredPassword }> {
  const shown = randomHex();
  const expiresAt = new Date(Date.now() + TEMPORARY_PASSWORD_HOURS * HOUR_MS);
  return { shown, stored: { hash: await hashPassword(shown), expiresAt } };
}

/** Nobody can sign up: this is the only way in. Returns false if the email is taken, even by someone deactivated. */
export function addOperator(
  database: Database,
  by: Actor,
  { name, email, role }: Omit<NewOperator, 'password'>,
  password: StoredPassword,
): Promise<boolean> {
  return changeOperators(database, async (within) => {
    if (await within.prisma.operator.count({ where: { email } })) return false;
    await insertOperator(within, { name, email, role }, password);
    await logStaffAction(within, by, 'operator.added', { subject: email, detail: { role } });
    return true;
  });
}

function changesNothing({ role, deactivatedAt }: OperatorRow, change: StaffChange): boolean {
  if (change.type === 'role_changed') return change.role === role;
  return change.type === (deactivatedAt ? 'deactivated' : 'reactivated');
}

async function refusal(
  { prisma }: Within,
  by: Actor,
  target: OperatorRow,
  change: StaffChange,
): Promise<StaffRefusal | null> {
  if (changesNothing(target, change)) return 'unchanged';
  const admins = (await prisma.operator.findMany({ where: ACTIVE_ADMIN, select: { id: true } })).map(({ id }) => id);
  const removes = change.type === 'role_changed' || change.type === 'deactivated';
  if (removes && admins.length === 1 && admins[0] === target.id) return 'last_admin';
  if (!by) return null;
  // They were an admin when the request began, but another change may have had its turn since.
  if (!admins.includes(by.id)) return 'not_admin';
  // One's own account page asks for the password first.
  return by.id === target.id && change.type !== 'role_changed' ? 'own_account' : null;
}

/** A replayed letter is included, because it keeps its owner if it dies again. */
async function handOverWork({ prisma }: Within, from: string, to: string): Promise<StaffActionFacts['detail']> {
  const data = { owner: to };
  const cases = await prisma.case.updateMany({ where: { owner: from, resolvedAt: null }, data });
  const letters = await prisma.deadLetter.updateMany({ where: { owner: from, dismissedAt: null }, data });
  return { cases: cases.count, letters: letters.count };
}

/** Returns what the audit log should say of it. */
async function apply(
  within: Within,
  by: Actor,
  { id, email, role }: OperatorRow,
  change: StaffChange,
): Promise<StaffActionFacts['detail']> {
  const { prisma } = within;
  if (change.type === 'role_changed') {
    await prisma.operator.update({ where: { id }, data: { role: change.role } });
    return { from: role, to: change.role };
  }
  if (change.type === 'password_reset') await storePassword(within, id, change.password);
  if (change.type === 'factor_reset') await prisma.operatorFactor.deleteMany({ where: { operatorId: id } });
  if (change.type === 'reactivated') await prisma.operator.update({ where: { id }, data: { deactivatedAt: null } });
  await endSessions(within, id);
  if (change.type !== 'deactivated') return {};
  await prisma.operator.update({ where: { id }, data: { deactivatedAt: new Date() } });
  // Given back to someone deactivated, the database passes work to the longest-serving admin.
  return handOverWork(within, email, by?.email ?? email);
}

/** Every change but that of a role ends the operator's sessions. It commits together with its entry in the audit log. */
export function changeStaff(
  database: Database,
  by: Actor,
  who: { id: string } | { email: string },
  change: StaffChange,
): Promise<StaffRefusal | null> {
  return changeOperators(database, async (within) => {
    const target = await within.prisma.operator.findUnique({ where: who });
    if (!target) return 'unknown';
    const refused = await refusal(within, by, target, change);
    if (refused) return refused;
    const detail = await apply(within, by, target, change);
    await logStaffAction(within, by, `operator.${change.type}`, { subject: target.email, detail });
    return null;
  });
}
