import { z } from 'zod';
import { email, text } from '@/lib/contract/requests';
import { newId } from '@/lib/platform/ids';
import { type Database, database } from '@/lib/store/database';
import type { Prisma } from '@/lib/store/generated/client';
import { inTurn } from '@/lib/store/lock';

export const ROLES = ['support', 'finance', 'admin'] as const;

export type Role = (typeof ROLES)[number];

export const MIN_PASSWORD_CHARS = 12;
export const MAX_PASSWORD_CHARS = 128;
export const MAX_NAME_CHARS = 100;
/** better-auth's name for the account that holds a password. */
const PASSWORD_ACCOUNT = 'credential';

export const operatorEmail = z.string().trim().toLowerCase().pipe(email);
const credentials = z.object({
  email: operatorEmail,
  password: z.string().min(MIN_PASSWORD_CHARS).max(MAX_PASSWORD_CHARS),
});
export const newOperator = credentials.extend({ name: text(MAX_NAME_CHARS).trim().min(1), role: z.enum(ROLES) });

export type Credentials = z.input<typeof credentials>;
export type NewOperator = z.input<typeof newOperator>;

/** A transaction, or a whole database. */
export interface Within {
  prisma: Prisma.TransactionClient;
}

/** Changes to operators take turns, so that each sees what the last one left, such as how many admins there are. */
export function changeOperators<Result>(on: Database, work: (within: Within) => Promise<Result>): Promise<Result> {
  return inTurn(on, 'operators', (prisma) => work({ prisma }));
}

function checked<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const result = schema.safeParse(input);
  if (!result.success) throw new Error(z.prettifyError(result.error));
  return result.data;
}

/** Slow on purpose, so it is done before a transaction begins. */
export async function hashPassword(password: string): Promise<string> {
  // Loaded on use: every start imports this module, and hardly any sets a password.
  const crypto = await import('better-auth/crypto');
  return crypto.hashPassword(password);
}

export interface StoredPassword {
  hash: string;
  /** Null unless it is a temporary one. */
  expiresAt: Date | null;
}

export async function insertOperator(
  { prisma }: Within,
  profile: Omit<NewOperator, 'password'>,
  { hash, expiresAt }: StoredPassword,
): Promise<string> {
  const id = newId('opr');
  const account = { id: newId('opa'), providerId: PASSWORD_ACCOUNT, accountId: id, password: hash };
  await prisma.operator.create({
    data: { id, ...profile, passwordExpiresAt: expiresAt, accounts: { create: account } },
  });
  return id;
}

/** Returns the operator's id. */
export async function createOperator(operator: NewOperator, on: Database = database()): Promise<string> {
  const { password, ...profile } = checked(newOperator, operator);
  return insertOperator(on, profile, { hash: await hashPassword(password), expiresAt: null });
}

/** Returns how many there were. */
export async function endSessions({ prisma }: Within, userId: string, except?: string): Promise<number> {
  return (await prisma.operatorSession.deleteMany({ where: { userId, id: { not: except } } })).count;
}

/** Also ends the operator's sessions, but for `keptSession`. */
export async function storePassword(
  within: Within,
  userId: string,
  { hash, expiresAt }: StoredPassword,
  keptSession?: string,
): Promise<void> {
  await within.prisma.operatorAccount.updateMany({ where: { userId }, data: { password: hash } });
  await within.prisma.operator.update({ where: { id: userId }, data: { passwordExpiresAt: expiresAt } });
  await endSessions(within, userId, keptSession);
}

/** Also signs the operator out everywhere. Returns false if no operator has that email. */
export async function setOperatorPassword(login: Credentials, on: Database = database()): Promise<boolean> {
  const { email, password } = checked(credentials, login);
  const operator = await on.prisma.operator.findUnique({ where: { email } });
  if (!operator) return false;
  const stored = { hash: await hashPassword(password), expiresAt: null };
  await changeOperators(on, (within) => storePassword(within, operator.id, stored));
  return true;
}

/** Everyone whom work can be handed to, by name. */
export function listOperators({ prisma }: Database): Promise<{ name: string; email: string }[]> {
  return prisma.operator.findMany({
    where: { deactivatedAt: null },
    select: { name: true, email: true },
    orderBy: { name: 'asc' },
  });
}

export async function isOperator(within: Database, email: string): Promise<boolean> {
  return (await listOperators(within)).some((operator) => operator.email === email);
}
