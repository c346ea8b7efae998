import type { Case, CaseKind } from '@/lib/domain/case';
import type { Currency } from '@/lib/domain/money';
import type { Database } from '@/lib/store/database';
import type { Prisma } from '@/lib/store/generated/client';
import { type PageOf, pageOf } from '@/lib/store/page';

export const CASES_PER_PAGE = 50;
export const CASE_STATES = ['open', 'resolved'] as const;
const CASE_ID = /^case_\w+$/;

export interface QueuedCase extends Case {
  payment: { reference: string; amount: number; currency: Currency } | null;
  merchant: { name: string; nameAr: string | null; timeZone: string };
}

export interface CaseQuery {
  state: (typeof CASE_STATES)[number];
  kind?: CaseKind;
  owner?: string;
  /** The id of the last case on the page before. One that names no case gives the first page. */
  after?: string;
}

const RELATED = {
  payment: { select: { reference: true, amount: true, currency: true } },
  merchant: { select: { name: true, nameAr: true, timeZone: true } },
} as const;

function toQueued({ kind, detail, payment, ...row }: Prisma.CaseGetPayload<{ include: typeof RELATED }>): QueuedCase {
  return {
    ...row,
    kind: kind as CaseKind,
    detail: detail as Case['detail'],
    payment: payment && { ...payment, amount: Number(payment.amount), currency: payment.currency as Currency },
  };
}

export async function findCase({ prisma }: Database, id: string): Promise<QueuedCase | null> {
  if (!CASE_ID.test(id)) return null;
  const row = await prisma.case.findUnique({ where: { id }, include: RELATED });
  return row && toQueued(row);
}

/** Ids begin with the time, so their order is that of age. */
function openAfter(last: Case | null): Prisma.CaseWhereInput {
  return { resolvedAt: null, id: { gt: last?.id } };
}

function resolvedBefore(last: Case | null): Prisma.CaseWhereInput {
  if (!last?.resolvedAt) return { resolvedAt: { not: null } };
  const { resolvedAt, id } = last;
  // The plain bound lets the index start at the cursor.
  return { resolvedAt: { lte: resolvedAt }, OR: [{ resolvedAt: { lt: resolvedAt } }, { id: { lt: id } }] };
}

/** Open cases oldest first, or resolved ones with the last resolved first. One index serves both. */
export async function listCases(database: Database, query: CaseQuery): Promise<PageOf<QueuedCase>> {
  const { state, kind, owner, after = '' } = query;
  const last = await findCase(database, after);
  const order = state === 'open' ? 'asc' : 'desc';
  const rows = await database.prisma.case.findMany({
    where: { kind, owner, ...(state === 'open' ? openAfter(last) : resolvedBefore(last)) },
    orderBy: [{ resolvedAt: order }, { id: order }],
    include: RELATED,
    take: CASES_PER_PAGE + 1,
  });
  return pageOf(rows.map(toQueued), CASES_PER_PAGE);
}
