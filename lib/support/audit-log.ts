import { normalizeDigits } from '@/lib/domain/digits';
import { staffActionsEn } from '@/lib/i18n/messages/access/actions-en';
import type { Database } from '@/lib/store/database';
import type { StaffAction as StaffActionRow } from '@/lib/store/generated/client';
import { listMerchants, type NamedMerchant } from '@/lib/store/merchants';
import { type PageOf, pageOf } from '@/lib/store/page';
import { withReferences } from './payment-summaries';
import type { StaffAction } from './staff-log';

export const ENTRIES_PER_PAGE = 50;
const CURSOR = /^\d{1,18}$/;

export const STAFF_ACTIONS = Object.entries(staffActionsEn).flatMap(([area, labels]) =>
  Object.keys(labels).map((name) => `${area}.${name}` as StaffAction),
);

export interface AuditFilter {
  /** Null for commands. */
  operatorId?: string | null;
  action?: StaffAction;
  /** An id or a reference, as typed. */
  payment?: string;
  cursor?: string;
}

export interface AuditEntry extends Omit<StaffActionRow, 'id'> {
  id: string;
  /** The payment's. */
  reference: string | null;
  merchant: NamedMerchant | undefined;
}

async function paymentIdOf({ prisma }: Database, typed: string): Promise<string> {
  const plain = normalizeDigits(typed).replace(/\W/g, '');
  return (await prisma.payment.findFirst({ where: { reference: plain }, select: { id: true } }))?.id ?? plain;
}

/** Newest first. */
export async function listAuditLog(
  database: Database,
  { operatorId, action, payment, cursor = '' }: AuditFilter,
): Promise<PageOf<AuditEntry>> {
  const rows = await database.prisma.staffAction.findMany({
    where: {
      operatorId,
      action,
      paymentId: payment ? await paymentIdOf(database, payment) : undefined,
      id: CURSOR.test(cursor) ? { lt: BigInt(cursor) } : undefined,
    },
    orderBy: { id: 'desc' },
    take: ENTRIES_PER_PAGE + 1,
  });
  const merchants = await listMerchants(database);
  const entries = (await withReferences(database, rows)).map((row) => ({
    ...row,
    id: String(row.id),
    merchant: merchants.find(({ id }) => id === row.merchantId),
  }));
  return pageOf(entries, ENTRIES_PER_PAGE);
}
