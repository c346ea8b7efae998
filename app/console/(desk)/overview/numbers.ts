import type { Locale } from '@/lib/domain/locale';
import { CONVENTIONS, INTL_LOCALES } from '@/lib/i18n/format';

export interface Formats {
  count(value: number): string;
  /** For an axis, such as "1.5K". */
  short(value: number): string;
  share(part: number, whole: number): string;
  seconds(value: number): string;
  /** Of a day such as 2027-01-31. */
  day(day: string): string;
}

function formatsOf(locale: Locale): Formats {
  const numbers = (options: Intl.NumberFormatOptions = {}): Intl.NumberFormat['format'] =>
    new Intl.NumberFormat(INTL_LOCALES[locale], { ...CONVENTIONS, ...options }).format;
  // Rounded down, so that 100% means all.
  const percent = numbers({ style: 'percent', maximumFractionDigits: 1, roundingMode: 'trunc' });
  const seconds = numbers({ style: 'unit', unit: 'second', unitDisplay: 'long' });
  const minutes = numbers({ style: 'unit', unit: 'minute', unitDisplay: 'long' });
  const days = new Intl.DateTimeFormat(INTL_LOCALES[locale], {
    ...CONVENTIONS,
    day: 'numeric',
    month: 'short',
    timeZone: 'UTC',
  });
  return {
    count: numbers(),
    short: numbers({ notation: 'compact', maximumSignificantDigits: 3 }),
    share: (part, whole) => (whole > 0 ? percent(part / whole) : '—'),
    seconds: (value) => (value < 60 ? seconds(value) : minutes(value / 60)),
    day: (day) => days.format(new Date(day)),
  };
}

/** Made once, since making a format costs far more than using it. */
export const FORMATS: Record<Locale, Formats> = { en: formatsOf('en'), ar: formatsOf('ar') };
