import { toDecimalString } from '@/lib/domain/money';
import type { Database } from '@/lib/store/database';
import { listMerchants } from '@/lib/store/merchants';
import { readFilter, type TypedFilter } from '@/lib/support/list-filter';
import { type Cursor, listPage } from '@/lib/support/list-page';
import { readBalances, readOverview } from '@/lib/support/overview';
import { searchPayments } from '@/lib/support/search';
import { searchByCard } from '@/lib/support/search-by-card';

/** A paid payment of a seeded database, with all that it can be found by. */
export type Sample = Record<string, string>;

export type Question =
  | { text: string }
  | { card: Record<'last4' | 'amount' | 'date', string> }
  | { list: TypedFilter & Cursor }
  | { overview: { days: string; merchant?: string } };

export async function drawSamples({ pool }: Database, count: number): Promise<Sample[]> {
  const { rows } = await pool.query(
    `SELECT p.*, o.provider_id, o.idempotency_key, bank_reference, last4, (p.created_at AT TIME ZONE time_zone)::date::text AS date,
       (SELECT request_id FROM events WHERE payment_id = p.id ORDER BY id LIMIT 1)
     FROM (SELECT * FROM payments WHERE status = 'succeeded' AND (order_id, customer_email, customer_phone) IS NOT NULL
       ORDER BY reference LIMIT $1) p
     JOIN operations o ON o.payment_id = p.id AND kind = 'charge' JOIN merchants m ON m.id = merchant_id`,
    [count],
  );
  return rows;
}

/** Every kind of thing that the console is asked. */
export const QUESTIONS: Record<string, (sample: Sample) => Question> = {
  reference: (s) => ({ text: s.reference }),
  'mistyped reference': (s) => ({ text: s.reference.slice(0, -1) + ((Number(s.reference.at(-1)) + 1) % 10) }),
  'payment id': (s) => ({ text: s.id }),
  'order id': (s) => ({ text: s.order_id }),
  'provider id': (s) => ({ text: s.provider_id }),
  'idempotency key': (s) => ({ text: s.idempotency_key }),
  "bank's reference": (s) => ({ text: s.bank_reference }),
  'request id': (s) => ({ text: s.request_id }),
  email: (s) => ({ text: s.customer_email }),
  phone: (s) => ({ text: `0${s.customer_phone.slice(-9)}` }),
  card: (s) => ({ card: { last4: s.last4, amount: toDecimalString(Number(s.amount), s.currency), date: s.date } }),
  list: () => ({ list: {} }),
  'list, far back': (s) => ({ list: { after: s.id } }),
  'list, paging back': (s) => ({ list: { before: s.id } }),
  'list by merchant': (s) => ({ list: { merchant: s.merchant_id } }),
  'list of paid': (s) => ({ list: { status: 'succeeded', after: s.id } }),
  'list of canceled': (s) => ({ list: { status: 'canceled', after: s.id } }),
  'list of verifying': () => ({ list: { status: 'verifying' } }),
  'list by currency': (s) => ({ list: { currency: 'KWD', after: s.id } }),
  'list by rare currency': () => ({ list: { currency: 'USD' } }),
  'list by unused currency': (s) => ({ list: { currency: 'JPY', merchant: s.merchant_id } }),
  'list of a day': (s) => ({ list: { from: s.date, to: s.date } }),
  'list with refunds': (s) => ({ list: { has: 'refund', after: s.id } }),
  'list with disputes': (s) => ({ list: { has: 'dispute', after: s.id } }),
  'list with open cases': () => ({ list: { has: 'open_case' } }),
  'list by four filters': (s) => ({ list: { merchant: s.merchant_id, status: 'failed', currency: 'AED', to: s.date } }),
  'overview, 30 days': () => ({ overview: { days: '30' } }),
  'overview, 90 days of a merchant': (s) => ({ overview: { days: '90', merchant: s.merchant_id } }),
};

/** Does a question's work in the database, as its page does. */
export async function ask(database: Database, question: Question): Promise<unknown> {
  if ('text' in question) return searchPayments(database, question.text);
  if ('card' in question) return searchByCard(database, question.card);
  const all = await listMerchants(database);
  if ('list' in question) return listPage(database, readFilter(question.list, all), question.list);
  const { days, merchant } = question.overview;
  const merchants = all.filter(({ id }) => id === (merchant ?? id));
  return Promise.all([readOverview(database, merchants, Number(days), new Date()), readBalances(database, merchants)]);
}
