import type { Locale } from '@/lib/domain/locale';
import { CURRENCY_DECIMALS, type Currency, toDecimalString } from '@/lib/domain/money';

// Runtimes disagree about Arabic's default digits and calendar. These match a card and a bank statement.
export const CONVENTIONS = { numberingSystem: 'latn', calendar: 'gregory' } as const;
export const INTL_LOCALES: Record<Locale, string> = { en: 'en-GB', ar: 'ar' };

const TIME_STYLES = {
  seconds: { hour: '2-digit', minute: '2-digit', second: '2-digit' },
  date: { day: 'numeric', month: 'long', year: 'numeric' },
  dateTime: {
    day: 'numeric',
    month: 'short',
    year: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    timeZoneName: 'shortOffset',
  },
} as const satisfies Record<string, Intl.DateTimeFormatOptions>;

type TimeStyle = keyof typeof TIME_STYLES;

const formats = new Map<string, unknown>();

/** Making a format costs fifty times what using it does. There are only so many locales, currencies and zones. */
function kept<Format>(name: string, make: () => Format): Format {
  if (!formats.has(name)) formats.set(name, make());
  return formats.get(name) as Format;
}

function numberFormat(currency: Currency, locale: Locale, style: 'currency' | 'decimal'): Intl.NumberFormat {
  const decimals = CURRENCY_DECIMALS[currency];
  const options = { style, currency, minimumFractionDigits: decimals, maximumFractionDigits: decimals, ...CONVENTIONS };
  return kept(`${locale} ${style} ${currency}`, () => new Intl.NumberFormat(INTL_LOCALES[locale], options));
}

/** Minor units as plain text, such as "KWD 18.600". On a page, use the `Money` component. */
export function formatMoney(amount: number | bigint, currency: Currency, locale: Locale): string {
  const parts = numberFormat(currency, locale, 'currency').formatToParts(toDecimalString(amount, currency));
  // Left bare in Arabic, "US$" reads "$US", and its letters join a negative figure and move to its other side.
  const isLatinSymbol = ({ type, value }: Intl.NumberFormatPart): boolean => type === 'currency' && /[A-Z]/.test(value);
  return parts.map((part) => (locale === 'ar' && isLatinSymbol(part) ? isolateLtr(part.value) : part.value)).join('');
}

/** The figure alone, such as "1,249.50". */
export function formatFigure(amount: number | bigint, currency: Currency, locale: Locale): string {
  return numberFormat(currency, locale, 'decimal').format(toDecimalString(amount, currency));
}

export function formatTime(time: Date | string | number, style: TimeStyle, locale: Locale, timeZone: string): string {
  const options = { ...CONVENTIONS, ...TIME_STYLES[style], hourCycle: 'h23', timeZone } as const;
  const format = kept(`${locale} ${style} ${timeZone}`, () => new Intl.DateTimeFormat(INTL_LOCALES[locale], options));
  return format.format(new Date(time));
}

/** Keeps a reference, phone number or email left to right inside plain Arabic text. */
export function isolateLtr(text: string): string {
  return `\u2066${text}\u2069`;
}

/** Keeps a name or an amount, in whichever direction it runs, from reordering the text around it. */
export function isolate(text: string): string {
  return `\u2068${text}\u2069`;
}
