import type { Locale } from '@/lib/domain/locale';
import { CURRENCIES } from '@/lib/domain/money';
import { formatMoney } from '@/lib/i18n/format';
import { merchantName } from '@/lib/i18n/merchant-name';
import { accessTranslator } from '@/lib/i18n/messages/access';
import { en } from '@/lib/i18n/messages/access/en';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import { findingTranslator } from '@/lib/i18n/messages/finding';
import { settingsTranslator } from '@/lib/i18n/messages/settings';
import type { AuditEntry } from '@/lib/support/audit-log';
import type { FactName } from '@/lib/support/staff-log';

const NAMES = Object.keys(en.fact) as FactName[];

type Words = { (key: never): string; has(key: never): boolean };

/** For a fact that is one of a few words, the messages that another screen already has for them. */
const BORROWED: Partial<Record<FactName, [translator: (locale: Locale) => Words, under: string]>> = {
  role: [consoleTranslator, 'role'],
  from: [consoleTranslator, 'role'],
  to: [consoleTranslator, 'role'],
  status: [consoleTranslator, 'status'],
  has: [findingTranslator, 'list.having'],
  as: [deskTranslator, 'decide.as'],
  grace: [settingsTranslator, 'keys.grace'],
};

function valueText(name: FactName, value: unknown, locale: Locale): string {
  const text = Array.isArray(value) ? value.join(' ') : String(value);
  const [translator, under] = BORROWED[name] ?? [accessTranslator, `factValue.${name}`];
  const t: Words = translator(locale);
  const key = `${under}.${text}` as never;
  return t.has(key) ? t(key) : text;
}

/** In the order of their labels. One with no label is still shown, under the name that it was recorded with. */
export function entryFacts(
  { subject, merchant, detail }: AuditEntry,
  locale: Locale,
): [label: string, value: string][] {
  const t = accessTranslator(locale);
  const facts: Record<string, unknown> = {
    ...(detail as object),
    subject,
    merchant: merchant && merchantName(merchant, locale),
  };
  const currency = CURRENCIES.find((known) => known === facts.currency);
  // An amount is recorded in minor units, which a reader would take for a hundred times the sum.
  if (currency && typeof facts.amount === 'number') {
    Object.assign(facts, { amount: formatMoney(facts.amount, currency, locale), currency: null });
  }
  return ([...new Set([...NAMES, ...Object.keys(facts)])] as FactName[])
    .filter((name) => (facts[name] ?? '') !== '')
    .map((name) => [NAMES.includes(name) ? t(`fact.${name}`) : name, valueText(name, facts[name], locale)]);
}
