import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { merchantName } from '@/lib/i18n/merchant-name';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { findingTranslator } from '@/lib/i18n/messages/finding';
import type { NamedMerchant } from '@/lib/store/merchants';
import { Choice } from './choice';

interface Props {
  merchants: NamedMerchant[];
  chosen: string | undefined;
  locale: Locale;
}

/** One merchant or all of them. With a single merchant there is nothing to choose. */
export function MerchantChoice({ merchants, chosen, locale }: Props): ReactNode {
  if (merchants.length < 2) return null;
  const options = [
    ['', findingTranslator(locale)('overview.allMerchants')] as const,
    ...merchants.map((merchant) => [merchant.id, merchantName(merchant, locale)] as const),
  ];
  return (
    <Choice
      name="merchant"
      label={consoleTranslator(locale)('field.merchant')}
      options={options}
      defaultValue={chosen}
    />
  );
}
