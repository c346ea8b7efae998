import { DateTime } from 'luxon';
import { type Metric, PAYMENT_METRICS } from '@/lib/books/tallies/metrics';
import type { LedgerAccount } from '@/lib/domain/ledger';
import { MINUTE_MS } from '@/lib/domain/limits';
import type { Currency } from '@/lib/domain/money';
import type { Database } from '@/lib/store/database';
import type { NamedMerchant } from '@/lib/store/merchants';
import { type ProviderHealth, readProviderHealth } from './provider-health';
import { readVerifying, type Verifying } from './verifying';

export const PERIOD_DAYS = [7, 30, 90] as const;
/** Several of the worker's heartbeats. */
const STALE_AFTER_MS = MINUTE_MS;

export interface Day extends Record<(typeof PAYMENT_METRICS)[number], number> {
  /** Such as 2027-01-31. */
  day: string;
  /** Taken for the payments that were created on it. */
  volume: Partial<Record<Currency, bigint>>;
}

export interface Overview {
  /** Every day of the period, from the first. */
  days: Day[];
  totals: Partial<Record<Metric, number>>;
  /** The currency with the most payments is first. */
  volumes: { currency: Currency; amount: bigint }[];
  verifying: Verifying;
  providers: ProviderHealth[];
  /** Set if the tallies have fallen behind: when they were last complete, or null if they never were. */
  stale: { since: Date | null } | null;
}

export interface Balance {
  currency: Currency;
  /** Debits less credits. */
  accounts: Partial<Record<LedgerAccount, bigint>>;
}

const TALLIES = `
  SELECT day::text, metric, currency, sum(count)::float AS count, sum(amount) AS amount
  FROM daily_tallies JOIN provider_accounts a ON a.id = provider_account_id
  WHERE day BETWEEN $2 AND $3 AND merchant_id = ANY ($1)
  GROUP BY GROUPING SETS ((day, metric, currency), (metric, currency))
  HAVING day IS NULL OR metric = ANY ($4) ORDER BY count DESC, currency`;

interface Tally {
  /** Null for the whole period. */
  day: string | null;
  metric: Metric;
  currency: Currency;
  count: number;
  amount: string;
}

/** The period ends with the day that it is for the merchant who is furthest east. */
function lastDays(count: number, merchants: NamedMerchant[], now: Date): string[] {
  const zones = new Set(merchants.map(({ timeZone }) => timeZone));
  const today = [...zones]
    .map((zone) => String(DateTime.fromJSDate(now, { zone }).toISODate()))
    .sort()
    .at(-1);
  const last = DateTime.fromISO(today ?? now.toISOString(), { zone: 'utc' });
  return Array.from({ length: count }, (_, at) => String(last.minus({ days: count - 1 - at }).toISODate()));
}

function sumUp(dates: string[], tallies: Tally[]): Pick<Overview, 'days' | 'totals' | 'volumes'> {
  const days = new Map<string | null, Day>(
    dates.map((day) => [day, { day, created: 0, paid: 0, failed: 0, closed: 0, volume: {} }]),
  );
  const totals: Overview['totals'] = {};
  const volumes: Overview['volumes'] = [];
  for (const { day, metric, currency, count, amount } of tallies) {
    const ofDay = days.get(day);
    if (ofDay) {
      ofDay[metric as (typeof PAYMENT_METRICS)[number]] += count;
      if (metric === 'paid') ofDay.volume[currency] = BigInt(amount);
    } else {
      totals[metric] = (totals[metric] ?? 0) + count;
      if (metric === 'paid') volumes.push({ currency, amount: BigInt(amount) });
    }
  }
  return { days: [...days.values()], totals, volumes };
}

async function readStaleness({ pool }: Database): Promise<Overview['stale']> {
  // By the database's clock, which stamped them.
  const { rows } = await pool.query(`SELECT caught_up_at AS since FROM tally_cursors
    WHERE caught_up_at IS NULL OR caught_up_at < now() - interval '${STALE_AFTER_MS} milliseconds'
    ORDER BY caught_up_at NULLS FIRST LIMIT 1`);
  return rows[0] ?? null;
}

/** Reads the tallies and what is unresolved, so its cost does not grow with the number of payments. */
export async function readOverview(
  database: Database,
  merchants: NamedMerchant[],
  dayCount: number,
  now: Date,
): Promise<Overview> {
  const ids = merchants.map(({ id }) => id);
  const dates = lastDays(dayCount, merchants, now);
  const [tallies, verifying, providers, stale] = await Promise.all([
    database.pool.query<Tally>(TALLIES, [ids, dates[0], dates.at(-1), PAYMENT_METRICS]),
    readVerifying(database, ids),
    readProviderHealth(database, ids, String(dates[0]), now),
    readStaleness(database),
  ]);
  return { ...sumUp(dates, tallies.rows), verifying, providers, stale };
}

/** The ledger's accounts as they stand, whatever the period. */
export async function readBalances({ pool }: Database, merchants: NamedMerchant[]): Promise<Balance[]> {
  const { rows } = await pool.query<{ currency: Currency; accounts: Record<string, string> }>(
    `SELECT currency, json_object_agg(account, amount::text) AS accounts FROM (
       SELECT currency, account, sum(amount) AS amount FROM balance_tallies WHERE merchant_id = ANY ($1) GROUP BY 1, 2) sums
     GROUP BY currency ORDER BY currency`,
    [merchants.map(({ id }) => id)],
  );
  return rows.map(({ currency, accounts }) => ({
    currency,
    accounts: Object.fromEntries(Object.entries(accounts).map(([account, amount]) => [account, BigInt(amount)])),
  }));
}
