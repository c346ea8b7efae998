import type { DateTime } from 'luxon';
import { firstMoment, readDay } from '@/lib/books/statement/period';

/** A day as a date field sends it, such as 2027-01-31. It has no zone yet. */
export function readTypedDay(text: string): DateTime<true> | null {
  return readDay(text, 'yyyy-MM-dd');
}

/** From the first moment of `first` to the first moment after `last`. */
export function spanOf(first: DateTime, last: DateTime, timeZone: string): { startsAt: Date; endsAt: Date } {
  return { startsAt: firstMoment(first, timeZone), endsAt: firstMoment(last.plus({ days: 1 }), timeZone) };
}
