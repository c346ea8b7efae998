import type { DateTime } from 'luxon';
import { normalizeDigits } from '@/lib/domain/digits';
import { CURRENCIES } from '@/lib/domain/money';
import { type AmountProblem, readTypedAmount } from '@/lib/domain/typed-amount';
import type { Database } from '@/lib/store/database';
import { listMerchants } from '@/lib/store/merchants';
import { readTypedDay, spanOf } from './days';
import { type Matches, newestMatches } from './search';

/** A bank's statement may date a payment by when it settled, and a caller may be in another zone. */
const NEARBY_DAYS = 3;

/** As typed. */
export type CardQuery = Record<'last4' | 'amount' | 'date', string>;

export interface CardProblems {
  last4?: 'not_four_digits';
  amount?: AmountProblem;
  date?: 'no_date';
}

export type CardResult =
  { kind: 'invalid'; problems: CardProblems } | ({ kind: 'found' | 'nearby' } & Matches) | { kind: 'missed' };

// The amount and the date are those of the attempt, which is what the bank's message tells of.
const MATCHING_IDS = `
  SELECT p.id FROM operations o
  JOIN payments p ON p.id = o.payment_id
  JOIN unnest($2::text[], $3::bigint[]) AS typed (currency, amount) ON typed.currency = p.currency
  JOIN unnest($4::text[], $5::timestamptz[], $6::timestamptz[]) AS day (merchant_id, starts_at, ends_at) USING (merchant_id)
  WHERE o.last4 = $1 AND o.amount = ANY ($3) AND o.amount = typed.amount
    AND o.created_at >= starts_at AND o.created_at < ends_at`;

/** A caller says "a hundred and fifty", so the figure is tried in every currency that it fits. */
function amountsOf(typed: string): { currencies: string[]; amounts: number[] } | AmountProblem {
  const read = CURRENCIES.map((currency) => ({ currency, amount: readTypedAmount(typed, currency) }));
  const fitting = read.flatMap(({ currency, amount }) => (typeof amount === 'number' ? [{ currency, amount }] : []));
  if (fitting.length === 0) return read[0]?.amount as AmountProblem;
  return { currencies: fitting.map(({ currency }) => currency), amounts: fitting.map(({ amount }) => amount) };
}

/** For a caller who has nothing but their bank's message. The date is read in each merchant's time zone. */
export async function searchByCard(database: Database, query: CardQuery): Promise<CardResult> {
  const last4 = /^\D*(\d{4})$/.exec(normalizeDigits(query.last4).replace(/\s/g, ''))?.[1];
  const typed = amountsOf(query.amount);
  const day = readTypedDay(query.date);
  if (!last4 || typeof typed === 'string' || !day) {
    const problems: CardProblems = {
      ...(!last4 && { last4: 'not_four_digits' }),
      ...(typeof typed === 'string' && { amount: typed }),
      ...(!day && { date: 'no_date' }),
    };
    return { kind: 'invalid', problems };
  }

  const merchants = await listMerchants(database);
  const between = (first: DateTime, last: DateTime): Promise<Matches> => {
    const spans = merchants.map(({ timeZone }) => spanOf(first, last, timeZone));
    const days = [
      merchants.map(({ id }) => id),
      spans.map(({ startsAt }) => startsAt),
      spans.map(({ endsAt }) => endsAt),
    ];
    return newestMatches(database, MATCHING_IDS, [last4, typed.currencies, typed.amounts, ...days]);
  };
  const onTheDay = await between(day, day);
  if (onTheDay.payments.length > 0) return { kind: 'found', ...onTheDay };
  const nearby = await between(day.minus({ days: NEARBY_DAYS }), day.plus({ days: NEARBY_DAYS }));
  return nearby.payments.length > 0 ? { kind: 'nearby', ...nearby } : { kind: 'missed' };
}
