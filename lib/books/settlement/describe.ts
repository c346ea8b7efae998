import type { Locale } from '@/lib/domain/locale';
import { DIFFERENCES } from '@/lib/domain/settlement';
import { formatMoney } from '@/lib/i18n/format';
import { settlementTranslator } from '@/lib/i18n/messages/settlement';
import type { ImportResult } from './import';

/** One sentence for each thing that an import did. */
export function describeImport(result: ImportResult, locale: Locale): string[] {
  const t = settlementTranslator(locale);
  const { lines, newLines, matched, foreign, resolvedCases } = result;
  return [
    t('result.lines', { lines: String(lines), newLines: String(newLines), matched: String(matched) }),
    ...result.booked.map(
      ({ kind, amount, currency }) => `${t(`booked.${kind}`)}: ${formatMoney(amount, currency, locale)}`,
    ),
    ...DIFFERENCES.filter((reason) => result.cases[reason]).map((reason) =>
      t('result.cases', { reason: t(`difference.${reason}`), count: String(result.cases[reason]) }),
    ),
    ...(resolvedCases > 0 ? [t('result.resolved', { count: String(resolvedCases) })] : []),
    ...(foreign > 0 ? [t('result.foreign', { count: String(foreign) })] : []),
    ...result.unknown.map(({ category, currency, lines }) =>
      t('result.unknown', { category, currency, count: String(lines) }),
    ),
  ];
}
