import { MAX_PERIOD_YEARS } from '@/lib/books/statement/period';
import type { Locale } from '@/lib/domain/locale';
import { isolateLtr } from '@/lib/i18n/format';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import type { AskProblem } from './asked';

export function problemText(problem: AskProblem, locale: Locale): string {
  const values = { month: isolateLtr('2027-01'), day: isolateLtr('2027-01-31'), years: String(MAX_PERIOD_YEARS) };
  return consoleTranslator(locale)(`statement.problem.${problem}`, values);
}
