import type { DateTime } from 'luxon';
import { firstMoment } from '@/lib/books/statement/period';
import { idAt } from '@/lib/domain/ids';
import { MINUTE_MS } from '@/lib/domain/limits';
import { CURRENCIES, type Currency } from '@/lib/domain/money';
import { PAYMENT_STATUSES, type PaymentStatus } from '@/lib/domain/status';
import type { NamedMerchant } from '@/lib/store/merchants';
import { readTypedDay } from './days';

/** A payment's id is drawn a moment before it is stamped, and never this long before. */
const ID_LEAD_MS = MINUTE_MS;
/** The last moment that an id has room for, in the year 2527. */
const LAST_ID_MS = 16 ** 11 - 1;

/** Each is the condition of a partial index, or is led by a short list. */
const HAVING = {
  refund: 'p.amount_refunded > 0',
  dispute: `p.disputes <> '[]'`,
  open_case: 'p.id = ANY (ARRAY(SELECT payment_id FROM cases WHERE resolved_at IS NULL))',
};

export type Having = keyof typeof HAVING;
export const HAVINGS = Object.keys(HAVING) as Having[];

export const FILTER_NAMES = ['merchant', 'status', 'currency', 'has', 'from', 'to'] as const;

/** As it stands in an address. */
export type TypedFilter = Partial<Record<(typeof FILTER_NAMES)[number], string>>;

export interface ListFilter {
  /** Those whose payments are wanted. */
  merchants: NamedMerchant[];
  merchantId?: string;
  status?: PaymentStatus;
  currency?: Currency;
  has?: Having;
  from?: DateTime;
  to?: DateTime;
}

export type FilterProblem = 'unknown_choice' | 'bad_date' | 'backwards';

/** A filter that cannot be read is refused. Were it ignored, a longer list could pass for the one asked for. */
export function readFilter(typed: TypedFilter, all: NamedMerchant[]): ListFilter | FilterProblem {
  const chosen = {
    merchant: all.find(({ id }) => id === typed.merchant),
    status: PAYMENT_STATUSES.find((status) => status === typed.status),
    currency: CURRENCIES.find((currency) => currency === typed.currency),
    has: HAVINGS.find((having) => having === typed.has),
    from: readTypedDay(typed.from ?? '') ?? undefined,
    to: readTypedDay(typed.to ?? '') ?? undefined,
  };
  const unread = FILTER_NAMES.find((name) => typed[name] && !chosen[name]);
  if (unread) return unread === 'from' || unread === 'to' ? 'bad_date' : 'unknown_choice';
  if (chosen.from && chosen.to && chosen.to < chosen.from) return 'backwards';
  const { merchant, ...rest } = chosen;
  return { ...rest, merchantId: merchant?.id, merchants: merchant ? [merchant] : all };
}

/** Adds a value to a statement, and gives its placeholder. */
export type Bind = (value: unknown) => string;

export function binder(values: unknown[]): Bind {
  return (value) => `$${values.push(value)}`;
}

/** A day begins when it does for the payment's merchant. Ids carry their time, so they narrow the search to it. */
function dayCondition(merchants: NamedMerchant[], day: DateTime, side: '>=' | '<', bind: Bind): string {
  const zones = [...new Set(merchants.map(({ timeZone }) => timeZone))];
  const starts = zones.map((zone) => ({ zone, at: firstMoment(day, zone) }));
  const times = starts.map(({ at }) => at.getTime());
  const edge = side === '<' ? Math.max(...times) : Math.min(...times) - ID_LEAD_MS;
  const id = idAt('pay', new Date(Math.min(Math.max(0, edge), LAST_ID_MS)), '');
  const exact = starts.map(({ zone, at }) => {
    const ids = merchants.filter(({ timeZone }) => timeZone === zone).map(({ id }) => id);
    return `WHEN p.merchant_id = ANY (${bind(ids)}) THEN p.created_at ${side} ${bind(at)}`;
  });
  return `p.id ${side} ${bind(id)} AND CASE ${exact.join(' ')} END`;
}

/** The filter as a condition on the payments `p`. */
export function conditionOf(
  { merchants, merchantId, status, currency, has, from, to }: ListFilter,
  bind: Bind,
): string {
  if (merchants.length === 0) return 'false';
  const conditions = [
    merchantId && `p.merchant_id = ${bind(merchantId)}`,
    status && `p.status = ${bind(status)}`,
    currency && `p.currency = ${bind(currency)}`,
    has && HAVING[has],
    from && dayCondition(merchants, from, '>=', bind),
    to && dayCondition(merchants, to.plus({ days: 1 }), '<', bind),
  ];
  return conditions.filter(Boolean).join(' AND ') || 'true';
}
