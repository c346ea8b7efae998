import { DateTime } from 'luxon';
import { normalizeDigits } from '@/lib/domain/digits';
import { HOUR_MS } from '@/lib/domain/limits';
import { after } from '@/lib/domain/schedule';

/** How long after its end a month still takes transfers. Changing it would change months that are closed. */
const DAYS_TO_CLOSE = 5;
export const MAX_PERIOD_YEARS = 10;
/** A month closes after its end, which must still have a year of four digits. */
const YEARS = { first: 1970, last: 9998 };
/** A transfer is stamped before it is committed, and a large import's long before. */
const LAST_COMMIT_MS = HOUR_MS;

/** As typed. With none of them, the month is the current one. */
export interface PeriodRequest {
  month?: string;
  from?: string;
  to?: string;
}

export type PeriodProblem = 'month_and_dates' | 'bad_month' | 'bad_from' | 'bad_to' | 'backwards' | 'too_long';

export interface Period {
  timeZone: string;
  /** The first and the last day, such as 2027-01-31. */
  from: string;
  to: string;
  startsAt: Date;
  /** The first moment after it. */
  endsAt: Date;
  /** From then on its figures cannot change. */
  finalAt: Date;
  /** Every month that was still open at some time in the period, in order. */
  months: { startsAt: Date; closesAt: Date }[];
}

/** Days are counted in UTC, where each has a midnight, and get their zone last. */
export function readDay(text: string, format: string): DateTime<true> | null {
  const day = DateTime.fromFormat(normalizeDigits(text).trim(), format, { zone: 'utc', locale: 'en' });
  return day.isValid && day.year >= YEARS.first && day.year <= YEARS.last ? day : null;
}

export function firstMoment(day: DateTime, timeZone: string): Date {
  const midnight = day.setZone(timeZone, { keepLocalTime: true });
  // Where the clocks go back over midnight, there are two.
  return new Date(Math.min(...midnight.getPossibleOffsets().map(Number)));
}

function periodOf(first: DateTime<true>, last: DateTime<true>, timeZone: string): Period {
  const closeOf = (day: DateTime): Date =>
    firstMoment(day.startOf('month').plus({ months: 1, days: DAYS_TO_CLOSE }), timeZone);
  const months: Period['months'] = [];
  for (let month = first.startOf('month').minus({ months: 1 }); month <= last; month = month.plus({ months: 1 })) {
    months.push({ startsAt: firstMoment(month, timeZone), closesAt: closeOf(month) });
  }
  return {
    timeZone,
    from: first.toISODate(),
    to: last.toISODate(),
    startsAt: firstMoment(first, timeZone),
    endsAt: firstMoment(last.plus({ days: 1 }), timeZone),
    finalAt: after(closeOf(last), LAST_COMMIT_MS),
    months,
  };
}

export function readPeriod({ month, from, to }: PeriodRequest, timeZone: string, now: Date): Period | PeriodProblem {
  if (from === undefined && to === undefined) {
    const current = DateTime.fromJSDate(now, { zone: timeZone }).toFormat('yyyy-MM');
    const first = readDay(month ?? current, 'yyyy-MM');
    return first ? periodOf(first, first.set({ day: first.daysInMonth }), timeZone) : 'bad_month';
  }
  if (month !== undefined) return 'month_and_dates';
  const [first, last] = [from, to].map((text) => readDay(text ?? '', 'yyyy-MM-dd'));
  if (!first) return 'bad_from';
  if (!last) return 'bad_to';
  if (last < first) return 'backwards';
  return last < first.plus({ years: MAX_PERIOD_YEARS }) ? periodOf(first, last, timeZone) : 'too_long';
}
