import type { Locale } from '@/lib/domain/locale';
import { settlementTranslator } from '@/lib/i18n/messages/settlement';
import type { en } from '@/lib/i18n/messages/settlement/en';
import { SetupError } from '@/lib/platform/setup-error';

export type RefusalCode = keyof typeof en.refusal;

type Values = Record<string, string | number>;

function describe(code: RefusalCode, values: Values, locale: Locale): string {
  // Which values a message takes is known only for a literal code.
  const t = settlementTranslator(locale) as (key: string, values?: Values) => string;
  const cause = t(`refusal.${code}`, values);
  return `${'row' in values ? t('cell', { ...values, cause }) : cause} ${t('nothingBooked')}`;
}

/** Why an import booked nothing, in words for whoever made it. */
export class ImportRefusal extends SetupError {
  constructor(
    readonly code: RefusalCode,
    readonly values: Values = {},
  ) {
    super(describe(code, values, 'en'));
  }

  describe(locale: Locale): string {
    return describe(this.code, this.values, locale);
  }
}
