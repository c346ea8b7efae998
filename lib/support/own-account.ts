import { verifyPassword } from 'better-auth/crypto';
import { database } from '@/lib/store/database';
import { changeOperators, hashPassword, MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS, storePassword } from './operators';
import type { Session } from './sessions';
import { countTry, forgiveTry, type Limited } from './sign-in-limits';
import { logStaffAction } from './staff-log';

export type PasswordProblem = 'password_length' | 'password_differs' | 'password_same';

async function isPassword({ operator }: Session, password: string): Promise<boolean> {
  if (password.length > MAX_PASSWORD_CHARS) return false;
  const account = await database().prisma.operatorAccount.findFirstOrThrow({ where: { userId: operator.id } });
  return verifyPassword({ hash: account.password ?? '', password });
}

/** Asked before a change to the account, in case the screen was left open. Wrong tries count as they do at sign-in. */
export async function confirmPassword(
  session: Session,
  password: string,
): Promise<{ kind: 'wrong_password' } | Limited | null> {
  if (!password) return { kind: 'wrong_password' };
  const { operator, address } = session;
  const claimant = { address, email: operator.email };
  const limited = await countTry(claimant);
  if (limited) return limited;
  if (!(await isPassword(session, password))) {
    await logStaffAction(database(), operator, 'session.password_refused', { detail: { address } });
    return { kind: 'wrong_password' };
  }
  await forgiveTry(claimant);
  return null;
}

/** Ends the operator's other sessions. */
export async function changePassword(
  session: Session,
  password: string,
  again: string,
): Promise<PasswordProblem | null> {
  if (password.length < MIN_PASSWORD_CHARS || password.length > MAX_PASSWORD_CHARS) return 'password_length';
  if (password !== again) return 'password_differs';
  if (await isPassword(session, password)) return 'password_same';
  const stored = { hash: await hashPassword(password), expiresAt: null };
  await changeOperators(database(), async (within) => {
    // An admin's reset while the password was being hashed has ended this session, and must not be undone by it.
    await within.prisma.operatorSession.findUniqueOrThrow({ where: { id: session.id } });
    await storePassword(within, session.operator.id, stored, session.id);
    await logStaffAction(within, session.operator, 'account.password_changed');
  });
  return null;
}

/** Ends the operator's session with that id, or else all but this one. Returns how many ended. */
export function revokeOwnSessions({ id, operator }: Session, only?: string): Promise<number> {
  return changeOperators(database(), async (within) => {
    const where = { userId: operator.id, id: { not: id, equals: only }, expiresAt: { gt: new Date() } };
    const { count } = await within.prisma.operatorSession.deleteMany({ where });
    if (count > 0) await logStaffAction(within, operator, 'account.sessions_revoked', { detail: { count } });
    return count;
  });
}
