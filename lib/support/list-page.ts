import type { Database } from '@/lib/store/database';
import { binder, conditionOf, type ListFilter } from './list-filter';
import { listSummaries, type PaymentSummary } from './payment-summaries';

export const PAYMENTS_PER_PAGE = 25;

/** The id that a page comes after or before, in a list that runs from the newest. With neither it is the first. */
export interface Cursor {
  after?: string;
  before?: string;
}

export interface ListPage {
  payments: PaymentSummary[];
  newer: Cursor | null;
  older: Cursor | null;
}

/** One more than a page, going away from the cursor. */
async function readIds({ pool }: Database, filter: ListFilter, { after, before }: Cursor): Promise<string[]> {
  const values: unknown[] = [];
  const bind = binder(values);
  const beyond = before ? `AND p.id > ${bind(before)}` : after ? `AND p.id < ${bind(after)}` : '';
  const matching = `SELECT p.id FROM payments p WHERE ${conditionOf(filter, bind)} ${beyond}`;
  const nearest = `ORDER BY id ${before ? 'ASC' : 'DESC'} LIMIT ${PAYMENTS_PER_PAGE + 1}`;
  // The index of the statuses other than paid is in order only within a merchant.
  const isByMerchant = filter.status && filter.status !== 'succeeded' && !filter.merchantId && !filter.has;
  const sql = isByMerchant
    ? `SELECT theirs.id FROM merchants m, LATERAL (${matching} AND p.merchant_id = m.id ${nearest}) theirs ${nearest}`
    : `${matching} ${nearest}`;
  return (await pool.query<{ id: string }>(sql, values)).rows.map(({ id }) => id);
}

/** Pages are cut at ids, so payments that arrive meanwhile move no row from one page to the next. */
export async function listPage(database: Database, filter: ListFilter, cursor: Cursor): Promise<ListPage> {
  const ids = await readIds(database, filter, cursor);
  const hasMore = ids.length > PAYMENTS_PER_PAGE;
  // Going back ends on a full first page, and not on its remainder.
  if (cursor.before && !hasMore) return listPage(database, filter, {});
  const payments = await listSummaries(database, { id: { in: ids.slice(0, PAYMENTS_PER_PAGE) } }, PAYMENTS_PER_PAGE);
  return {
    payments,
    newer: cursor.before || cursor.after ? { before: payments[0]?.id ?? cursor.after } : null,
    older: cursor.before || hasMore ? { after: payments.at(-1)?.id } : null,
  };
}
