import { MINUTE_MS } from '@/lib/domain/limits';
import type { Readings } from './amounts';

export type DateOrder = 'dmy' | 'mdy';

const TIME =
  /^(.+?)(?:(?:t|,? +|, ?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?([ap]m|ص|م)? ?(z|utc|gmt)?(?:([+-])(\d\d):?(\d\d)?)?)?$/;
/** With no separators it needs all eight digits: 2027111 could be in January or in November. */
const YEAR_FIRST = /^(?=\d{8}$|\d+\D\d+\D)(\d{4})[-/.]?(\d\d?)[-/.]?(\d\d?)$/;
const YEAR_LAST = /^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(?<day>\d\d?)\.?[- ](?<name>\p{L}+)\.?[- ,]+(?<year>\d{4}|\d\d)$/u;
const NAME_THEN_DAY = /^(?<name>\p{L}+)\.? (?<day>\d\d?),? (?<year>\d{4})$/u;
/** Outside these, a year is a slip, or of another calendar. */
const YEARS = { first: 2000, last: 2099 };
const MAX_ZONE_HOURS = 14;

const MONTHS = new Map(
  ['en-US', 'en-GB', 'ar'].flatMap((locale) =>
    (['long', 'short'] as const).flatMap((month) => {
      const { format } = new Intl.DateTimeFormat(locale, { month, timeZone: 'UTC', calendar: 'gregory' });
      return Array.from(
        { length: 12 },
        (_, index) => [format(Date.UTC(2000, index)).toLowerCase(), index + 1] as const,
      );
    }),
  ),
);

type Part = string | number | undefined;

function midnight(year: Part, month: Part, day: Part): number | undefined {
  const fullYear = Number(year) + (String(year).length === 2 ? YEARS.first : 0);
  const date = new Date(Date.UTC(fullYear, Number(month) - 1, Number(day)));
  const exists = date.getUTCMonth() === Number(month) - 1 && fullYear >= YEARS.first && fullYear <= YEARS.last;
  return exists ? date.getTime() : undefined;
}

function readDay(text: string): Readings<DateOrder> {
  const [, first, second, year] = YEAR_LAST.exec(text) ?? [];
  if (year) return { dmy: midnight(year, second, first), mdy: midnight(year, first, second) };
  const numbered = YEAR_FIRST.exec(text);
  const named = numbered ? undefined : (DAY_THEN_NAME.exec(text) ?? NAME_THEN_DAY.exec(text))?.groups;
  const day = named
    ? midnight(named.year, MONTHS.get(named.name ?? ''), named.day)
    : midnight(numbered?.[1], numbered?.[2], numbered?.[3]);
  return { dmy: day, mdy: day };
}

/** In milliseconds since 1970, as if in UTC when the text names no zone. */
export function readTime(text: string): { readings: Readings<DateOrder>; hasZone: boolean } {
  const [, day = '', hour = '0', minute = '0', second = '0', fraction = '', half, utc, sign, zoneHours, zoneMinutes] =
    TIME.exec(text.toLowerCase().replace(/\s/g, ' ')) ?? [];
  const hasZone = Boolean(utc ?? sign);
  if (Number(hour) > (half ? 12 : 23) || Number(minute) > 59 || Number(second) > 59) return { readings: {}, hasZone };
  if (Number(zoneHours) > MAX_ZONE_HOURS || Number(zoneMinutes) > 59) return { readings: {}, hasZone };
  const hours = half ? (Number(hour) % 12) + (half === 'pm' || half === 'م' ? 12 : 0) : Number(hour);
  const offset = sign ? Number(`${sign}1`) * (Number(zoneHours) * 60 + Number(zoneMinutes ?? 0)) : 0;
  const sinceMidnight =
    (hours * 60 + Number(minute) - offset) * MINUTE_MS + Number(second + fraction.slice(0, 3).padEnd(3, '0'));
  const { dmy, mdy } = readDay(day);
  return { readings: { dmy: dmy && dmy + sinceMidnight, mdy: mdy && mdy + sinceMidnight }, hasZone };
}
