import { prismaAdapter } from 'better-auth/adapters/prisma';
import { getIP, isAPIError } from 'better-auth/api';
import { betterAuth } from 'better-auth/minimal';
import { nextCookies } from 'better-auth/next-js';
import { MINUTE_MS } from '@/lib/domain/limits';
import { after } from '@/lib/domain/schedule';
import { deriveKey } from '@/lib/platform/encryption';
import { log } from '@/lib/platform/log';
import { CLIENT_ADDRESS_HEADER, trustedAddress } from '@/lib/platform/own-server';
import { perProcess } from '@/lib/platform/per-process';
import { settings } from '@/lib/platform/settings';
import { database } from '@/lib/store/database';
import type { Prisma } from '@/lib/store/generated/client';
import { inTransaction } from '@/lib/store/transaction';
import { type Credentials, MAX_PASSWORD_CHARS, operatorEmail, type Role, type Within } from './operators';
import { countTry, forgiveTry, type Limited } from './sign-in-limits';
import { logStaffAction } from './staff-log';

/** A long shift. It is not extended by use. */
const SESSION_SECONDS = 12 * 60 * 60;
/** From the password to the code. */
const CODE_WAIT_MS = 10 * MINUTE_MS;

// None of better-auth's endpoints is mounted. The functions below are all that reaches it.
const auth = perProcess('auth', () =>
  betterAuth({
    baseURL: settings().publicUrl,
    secret: deriveKey(settings().secret, 'operator sessions').toString('base64url'),
    database: prismaAdapter(database().prisma, { provider: 'postgresql' }),
    user: { modelName: 'operator' },
    account: { modelName: 'operatorAccount' },
    verification: { modelName: 'operatorVerification' },
    session: { modelName: 'operatorSession', expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    // Its insert can share no transaction, so a session is made expired, and `admit` starts it along with its entry.
    databaseHooks: { session: { create: { before: async (row) => ({ data: { ...row, expiresAt: new Date(0) } }) } } },
    emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: MAX_PASSWORD_CHARS },
    advanced: {
      cookiePrefix: 'marra',
      // Cookies ignore ports, so a wider path would also send the session to other servers on this host.
      defaultCookieAttributes: { path: '/console' },
      ipAddress: { ipAddressHeaders: [CLIENT_ADDRESS_HEADER] },
    },
    telemetry: { enabled: false },
    logger: { level: 'error', log: (_level, message) => log().error({ message }, 'sign-in failed unexpectedly') },
    plugins: [nextCookies()],
  }),
);

export interface Operator {
  id: string;
  name: string;
  email: string;
  role: Role;
}

/** What may stand between the password and the console, in the order in which they are asked for. */
export type Step = 'code' | 'password' | 'enrol';

export interface Session {
  id: string;
  operator: Operator;
  /** Where this request came from. */
  address: string | null;
  /** Until this is null, the session opens nothing but that step. */
  owes: Step | null;
}

type Barred = 'deactivated' | 'expired';
type SessionRow = Prisma.OperatorSessionGetPayload<{ include: { operator: { include: { factor: true } } } }>;

export type SignInResult = { kind: 'signed_in'; owes: Step | null } | { kind: 'refused' | Barred } | Limited;

function addressOf(headers: Headers): string | null {
  return trustedAddress(headers) && getIP(headers, auth().options);
}

function loadSession({ prisma }: Within, token: string): Promise<SessionRow | null> {
  return prisma.operatorSession.findUnique({
    where: { token },
    include: { operator: { include: { factor: true } } },
  });
}

function barred({ deactivatedAt, passwordExpiresAt }: SessionRow['operator']): Barred | null {
  if (deactivatedAt) return 'deactivated';
  return passwordExpiresAt && passwordExpiresAt <= new Date() ? 'expired' : null;
}

function stepOwed({ hasGivenCode, operator: { factor, passwordExpiresAt } }: SessionRow): Step | null {
  if (factor && !hasGivenCode) return 'code';
  if (passwordExpiresAt) return 'password';
  return !factor && settings().mode === 'live' ? 'enrol' : null;
}

/** The new session's token, or null if the password is wrong. */
async function openSession(headers: Headers, body: Credentials): Promise<string | null> {
  try {
    return (await auth().api.signInEmail({ headers, body })).token;
  } catch (error) {
    if (isAPIError(error) && error.statusCode < 500) return null;
    throw error;
  }
}

/** Starts the session of a right password, or deletes it. `account` is as it was before the password was checked. */
async function admit(
  within: Within,
  { id, password, operator }: Prisma.OperatorAccountGetPayload<{ include: { operator: true } }>,
  token: string,
  address: string | null,
): Promise<SignInResult> {
  const { operatorAccount, operatorSession } = within.prisma;
  // A reset while the old password was being checked has missed this session. A write waits for one under way.
  const { count: unchanged } = await operatorAccount.updateMany({ where: { id, password }, data: { password } });
  const row = unchanged ? await loadSession(within, token) : null;
  const refusal = row && barred(row.operator);
  if (!row || refusal) {
    const reason = refusal ?? 'refused';
    await operatorSession.deleteMany({ where: { token } });
    await logStaffAction(within, operator, 'session.refused', { detail: { address, reason } });
    return { kind: reason };
  }
  const expiresAt = after(row.createdAt, SESSION_SECONDS * 1000);
  await operatorSession.updateMany({ where: { token }, data: { expiresAt } });
  const owes = stepOwed(row);
  if (owes !== 'code') await logStaffAction(within, operator, 'session.signed_in', { detail: { address } });
  return { kind: 'signed_in', owes };
}

/** Sets the session's cookie on success. An unknown email and a wrong password are refused alike. */
export async function signIn(headers: Headers, typed: Credentials): Promise<SignInResult> {
  const { prisma } = database();
  const [address, email] = [addressOf(headers), typed.email.trim().toLowerCase()];
  const limited = await countTry({ address, email });
  if (limited) return limited;

  const where = { operator: { email: operatorEmail.safeParse(email).data ?? '' } };
  const account = await prisma.operatorAccount.findFirst({ where, include: { operator: true } });
  const token = await openSession(headers, { email, password: typed.password });
  if (!account) return { kind: 'refused' };
  if (!token) {
    await logStaffAction(database(), account.operator, 'session.password_refused', { detail: { address } });
    return { kind: 'refused' };
  }
  await forgiveTry({ address, email });
  return inTransaction(database(), (within) => admit(within, account, token, address));
}

export async function signOut(headers: Headers): Promise<void> {
  const session = await readSession(headers);
  try {
    if (!session || session.owes === 'code') return;
    await inTransaction(database(), async (within) => {
      const { count } = await within.prisma.operatorSession.deleteMany({ where: { id: session.id } });
      if (count > 0) await logStaffAction(within, session.operator, 'session.signed_out');
    });
  } finally {
    // Clears the cookie, and ends a session that is still there: a log that cannot be written must keep nobody in.
    await auth().api.signOut({ headers });
  }
}

/** Read from the database each time, so that a revoked session or a changed role counts at once. */
export async function readSession(headers: Headers): Promise<Session | null> {
  const found = await auth().api.getSession({ headers });
  const row = found && (await loadSession(database(), found.session.token));
  if (!row || barred(row.operator)) return null;
  const owes = stepOwed(row);
  if (owes === 'code' && Date.now() - row.createdAt.getTime() > CODE_WAIT_MS) return null;
  const { id, name, email, role } = row.operator;
  return { id: row.id, operator: { id, name, email, role: role as Role }, address: addressOf(headers), owes };
}
