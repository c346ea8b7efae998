import { createHmac, randomInt } from 'node:crypto';
import { Secret, TOTP } from 'otpauth';
import { normalizeDigits } from '@/lib/domain/digits';
import { MINUTE_MS } from '@/lib/domain/limits';
import { decrypt, deriveKey, encrypt } from '@/lib/platform/encryption';
import { settings } from '@/lib/platform/settings';
import { database } from '@/lib/store/database';
import type { OperatorFactor } from '@/lib/store/generated/client';
import { inTransaction } from '@/lib/store/transaction';
import { changeOperators, endSessions, type Within } from './operators';
import type { Session } from './sessions';
import { countTry, forgiveTry, type Limited } from './sign-in-limits';
import { logStaffAction } from './staff-log';

const BACKUP_CODES = 10;
const BACKUP_CODE_DIGITS = 10;
const APP_CODE_DIGITS = 6;
/** Of 30 seconds, either side of now, for a slow hand or a phone whose clock is off. */
const DRIFT_STEPS = 1;
const MAX_TYPED_CHARS = 100;
/** A set-up that was abandoned must not let whoever finds the screen open finish it without the password. */
export const OFFER_MS = 15 * MINUTE_MS;

export type CodeProblem = { kind: 'no_code' | 'wrong_code' | 'used_code' } | Limited;

/** The same secret, to type and to scan. */
export interface Offer {
  key: string;
  uri: string;
}

/** Apps show a code in groups, and a copy from right-to-left text brings direction marks with it. */
function digitsIn(typed: string): string {
  return typed.length > MAX_TYPED_CHARS ? '' : normalizeDigits(typed).replace(/\D/g, '');
}

function appFor({ operator }: Session, sealed: string): TOTP {
  const { secret, publicUrl } = settings();
  const issuer = `Marra ${new URL(publicUrl).hostname}`.replaceAll(':', '');
  return new TOTP({ issuer, label: operator.email, secret: decrypt(secret, operator.id, sealed) });
}

/** The time step whose code this is. */
function stepOf(app: TOTP, token: string): number | null {
  const timestamp = Date.now();
  const drift = app.validate({ token, timestamp, window: DRIFT_STEPS });
  return drift === null ? null : app.counter({ timestamp }) + drift;
}

/** Keyed, because ten digits are few enough to try against a plain hash in a stolen database. */
function hashBackupCode({ operator }: Session, digits: string): string {
  const key = deriveKey(settings().secret, 'backup codes');
  return createHmac('sha256', key).update(`${operator.id}:${digits}`).digest('base64url');
}

function newBackupCodes(session: Session): { shown: string[]; backupCodes: string[] } {
  const codes = Array.from({ length: BACKUP_CODES }, () =>
    String(randomInt(10 ** BACKUP_CODE_DIGITS)).padStart(BACKUP_CODE_DIGITS, '0'),
  );
  return {
    shown: codes.map((code) => code.replace(/^\d{5}/, '$&-')),
    backupCodes: codes.map((code) => hashBackupCode(session, code)),
  };
}

/** Gives the session a key to show, if it has none. No other session sees it, and it counts only once confirmed. */
export async function offerFactor(session: Session): Promise<void> {
  const { id, operator } = session;
  const { offeredSecret: before, isLapsed } = await storedOffer(session);
  const offeredSecret = (!isLapsed && before) || encrypt(settings().secret, operator.id, new Secret().base32);
  const data = { offeredSecret, updatedAt: new Date() };
  await database().prisma.operatorSession.updateMany({ where: { id, offeredSecret: before }, data });
}

/** Sessions are never refreshed, so one that holds an offer was last written by it. An enrolment that is owed can wait. */
async function storedOffer({ id, owes }: Session): Promise<{ offeredSecret: string | null; isLapsed: boolean }> {
  const row = await database().prisma.operatorSession.findUnique({ where: { id } });
  const isLapsed = !row || (!owes && Date.now() - row.updatedAt.getTime() > OFFER_MS);
  return { offeredSecret: row?.offeredSecret ?? null, isLapsed };
}

async function sealedOffer(session: Session): Promise<string | null> {
  const { offeredSecret, isLapsed } = await storedOffer(session);
  return isLapsed ? null : offeredSecret;
}

export async function offeredFactor(session: Session): Promise<Offer | null> {
  const sealed = await sealedOffer(session);
  if (!sealed) return null;
  const app = appFor(session, sealed);
  return { key: app.secret.base32, uri: app.toString() };
}

/** Makes the offered key the operator's factor, in place of any other. Returns the backup codes, to be shown once. */
export async function confirmFactor(session: Session, typed: string): Promise<string[] | 'wrong_code' | 'no_offer'> {
  const secret = await sealedOffer(session);
  if (!secret) return 'no_offer';
  const lastStep = stepOf(appFor(session, secret), digitsIn(typed));
  if (lastStep === null) return 'wrong_code';

  const { id, operator } = session;
  const { shown, backupCodes } = newBackupCodes(session);
  return changeOperators(database(), async (within) => {
    const { count } = await within.prisma.operatorSession.updateMany({
      where: { id, offeredSecret: secret },
      data: { offeredSecret: null, hasGivenCode: true },
    });
    if (count === 0) return 'no_offer';
    await within.prisma.operatorFactor.deleteMany({ where: { operatorId: operator.id } });
    await within.prisma.operatorFactor.create({ data: { operatorId: operator.id, secret, lastStep, backupCodes } });
    await endSessions(within, operator.id, id);
    await logStaffAction(within, operator, 'account.factor_enrolled');
    return shown;
  });
}

/** The old ones stop working. Null if the operator has no factor. */
export function renewBackupCodes(session: Session): Promise<string[] | null> {
  const { shown, backupCodes } = newBackupCodes(session);
  return changeOperators(database(), async (within) => {
    const where = { operatorId: session.operator.id };
    if ((await within.prisma.operatorFactor.updateMany({ where, data: { backupCodes } })).count === 0) return null;
    await logStaffAction(within, session.operator, 'account.codes_renewed');
    return shown;
  });
}

/** Each kind is spent by one conditional write, so of two requests with the same code only one passes. */
async function spend(
  { prisma }: Within,
  session: Session,
  { operatorId, secret }: OperatorFactor,
  digits: string,
): Promise<'accepted' | 'wrong_code' | 'used_code'> {
  if (digits.length === BACKUP_CODE_DIGITS) {
    const hash = hashBackupCode(session, digits);
    const spent = await prisma.$executeRaw`
      UPDATE operator_factors SET backup_codes = array_remove(backup_codes, ${hash})
      WHERE operator_id = ${operatorId} AND ${hash} = ANY (backup_codes)`;
    return spent > 0 ? 'accepted' : 'wrong_code';
  }
  const lastStep = stepOf(appFor(session, secret), digits);
  if (lastStep === null) return 'wrong_code';
  const where = { operatorId, secret, lastStep: { lt: lastStep } };
  return (await prisma.operatorFactor.updateMany({ where, data: { lastStep } })).count > 0 ? 'accepted' : 'used_code';
}

/** The second step of signing in, with a code from the app or a backup code. */
export async function giveCode(session: Session, typed: string): Promise<CodeProblem | null> {
  const { id, operator, address } = session;
  const digits = digitsIn(typed);
  if (digits.length !== APP_CODE_DIGITS && digits.length !== BACKUP_CODE_DIGITS) return { kind: 'no_code' };
  const factor = await database().prisma.operatorFactor.findUnique({ where: { operatorId: operator.id } });
  if (!factor) return { kind: 'wrong_code' };
  // A new factor starts with a new allowance, so a reset also ends a lock-out.
  const claimant = { factor: `${operator.id}:${factor.createdAt.getTime()}` };
  const limited = await countTry(claimant);
  if (limited) return limited;

  const detail = { address, code: digits.length === BACKUP_CODE_DIGITS ? 'backup' : 'app' };
  const kind = await inTransaction(database(), async (within) => {
    const spent = await spend(within, session, factor, digits);
    const isAccepted = spent === 'accepted';
    if (isAccepted) await within.prisma.operatorSession.updateMany({ where: { id }, data: { hasGivenCode: true } });
    await logStaffAction(within, operator, isAccepted ? 'session.signed_in' : 'session.code_refused', { detail });
    return spent;
  });
  if (kind !== 'accepted') return { kind };
  await forgiveTry(claimant);
  return null;
}
