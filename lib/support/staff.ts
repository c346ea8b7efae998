import type { Database } from '@/lib/store/database';
import type { Prisma } from '@/lib/store/generated/client';

const MAX_SESSIONS_LISTED = 50;

const SHOWN = {
  id: true,
  name: true,
  email: true,
  role: true,
  deactivatedAt: true,
  passwordExpiresAt: true,
  factor: { select: { createdAt: true } },
} as const;

export type StaffMember = Prisma.OperatorGetPayload<{ select: typeof SHOWN }>;

export interface ListedSession {
  id: string;
  userAgent: string | null;
  ipAddress: string | null;
  createdAt: Date;
}

/** The active ones first. */
export function listStaff({ prisma }: Database): Promise<StaffMember[]> {
  return prisma.operator.findMany({
    select: SHOWN,
    orderBy: [{ deactivatedAt: { sort: 'desc', nulls: 'first' } }, { name: 'asc' }, { id: 'asc' }],
  });
}

export function findStaffMember({ prisma }: Database, id: string): Promise<StaffMember | null> {
  return prisma.operator.findUnique({ where: { id }, select: SHOWN });
}

/** Newest first. */
export function listSessions({ prisma }: Database, userId: string): Promise<ListedSession[]> {
  return prisma.operatorSession.findMany({
    where: { userId, expiresAt: { gt: new Date() } },
    select: { id: true, userAgent: true, ipAddress: true, createdAt: true },
    orderBy: { createdAt: 'desc' },
    take: MAX_SESSIONS_LISTED,
  });
}

/** Null if the operator has no factor. */
export async function backupCodesLeft({ prisma }: Database, operatorId: string): Promise<number | null> {
  return (await prisma.operatorFactor.findUnique({ where: { operatorId } }))?.backupCodes.length ?? null;
}

/** For times that belong to no merchant. Staff are taken to work where the first one is. */
export async function staffTimeZone({ prisma }: Database): Promise<string> {
  return (await prisma.merchant.findFirst({ select: { timeZone: true }, orderBy: { id: 'asc' } }))?.timeZone ?? 'UTC';
}
