import { DAY_MS, HOUR_MS, MINUTE_MS } from '@/lib/domain/limits';
import type { Locale } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';

const UNITS = [
  ['day', DAY_MS],
  ['hour', HOUR_MS],
  ['minute', MINUTE_MS],
] as const;

/** In its largest whole unit, such as "3 hours". */
export function ageText(since: Date, until: Date, locale: Locale): string {
  const ageMs = until.getTime() - since.getTime();
  const [unit, unitMs] = UNITS.find(([, ms]) => ageMs >= ms) ?? [];
  if (!unitMs) return consoleTranslator(locale)('queue.justNow');
  const format = new Intl.NumberFormat(locale, { style: 'unit', unit, unitDisplay: 'long', numberingSystem: 'latn' });
  return format.format(Math.floor(ageMs / unitMs));
}
