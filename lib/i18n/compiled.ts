import format, { type CompiledMessage, type FormatOptions, type FormatValues } from '@eloqnt/icu-minify/format';
import { Children, type ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import type { CheckoutTranslator } from './messages/checkout';

export type CompiledMessages = Record<string, CompiledMessage>;

const formatters: FormatOptions['formatters'] = {
  getDateTimeFormat: (...options) => new Intl.DateTimeFormat(...options),
  getNumberFormat: (locale, options) => new Intl.NumberFormat(locale, { ...options, numberingSystem: 'latn' }),
  getPluralRules: (...options) => new Intl.PluralRules(...options),
};

/**
 * `t` and `t.rich` over messages that the server has parsed. This is next-intl's own runtime for compiled
 * messages, which keeps its parser out of the payment page.
 */
export function compiledTranslator(locale: Locale, messages: CompiledMessages): CheckoutTranslator {
  const t = (key: string, values?: FormatValues<ReactNode>): ReactNode =>
    format(messages[key] ?? key, locale, values, { formatters });
  const rich: typeof t = (key, values) => Children.toArray(t(key, values));
  return Object.assign(t, { rich }) as unknown as CheckoutTranslator;
}
