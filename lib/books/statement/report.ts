import { toDecimalString } from '@/lib/domain/money';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { rowsOf } from './rows';
import type { Section, Statement } from './statement';

const WIDTHS = { label: 38, count: 9, amount: 22 };

function describeSection(section: Section): string[] {
  const t = consoleTranslator('en');
  const { currency, difference } = section;
  const { balance, notes } = rowsOf(section);
  const table = (rows: typeof balance): string[] =>
    rows.map(
      ({ name, count, amount }) =>
        `  ${t(`statement.row.${name}`).padEnd(WIDTHS.label)}${String(count ?? '').padStart(WIDTHS.count)}${toDecimalString(amount, currency).padStart(WIDTHS.amount)}`,
    );
  const check = difference
    ? t('statement.apart', { amount: `${toDecimalString(difference, currency)} ${currency}` })
    : t('statement.addsUp');
  return ['', currency, ...table(balance), `  ${check}`, ...table(notes)];
}

export function describeStatement({ merchantId, period, isFinal, currencies, openCases }: Statement): string {
  const t = consoleTranslator('en');
  const cases = openCases.map(({ kind, count }) => `${t(`caseKind.${kind}`)}: ${count}`);
  return [
    `Merchant ${merchantId}, ${period.from} to ${period.to} in ${period.timeZone}`,
    isFinal ? t('statement.final') : t('statement.provisional', { time: period.finalAt.toISOString() }),
    ...(currencies.length > 0 ? currencies.flatMap(describeSection) : ['', t('statement.empty')]),
    '',
    ...(cases.length > 0 ? [t('statement.openCases'), ...cases.map((line) => `  ${line}`)] : [t('statement.noCases')]),
  ].join('\n');
}

/** Amounts are strings, because most readers of JSON would round a large number. */
export function statementJson(statement: Statement): string {
  return JSON.stringify(statement, (_key, value) => (typeof value === 'bigint' ? String(value) : value), 2);
}
