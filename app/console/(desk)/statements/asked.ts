import { type Period, type PeriodProblem, type PeriodRequest, readPeriod } from '@/lib/books/statement/period';
import type { NamedMerchant } from '@/lib/store/merchants';
import type { StaffActionFacts } from '@/lib/support/staff-log';
import type { Query } from '../query';

export const STATEMENTS = '/console/statements';

export interface Asked {
  merchant: NamedMerchant;
  period: Period;
}

export type AskProblem = PeriodProblem | 'no_merchant';

export function typedPeriod(query: Query): PeriodRequest {
  return { month: query.month?.toString(), from: query.from?.toString(), to: query.to?.toString() };
}

/** A mangled address is refused, since another merchant's or month's figures could pass for those asked for. */
export function readAsked(query: Query, merchants: NamedMerchant[], now: Date): Asked | AskProblem {
  const merchant = merchants.find(({ id }) => id === (query.merchant ?? id));
  if (!merchant) return 'no_merchant';
  const period = readPeriod(typedPeriod(query), merchant.timeZone, now);
  return typeof period === 'string' ? period : { merchant, period };
}

export function loggedFacts({ merchant, period: { from, to } }: Asked): StaffActionFacts {
  return { merchantId: merchant.id, detail: { from, to } };
}
