import type { Locale } from '@/lib/domain/locale';
import { translatorOf } from '@/lib/i18n/translator';
import { ar } from './ar';
import { en } from './en';

type CheckoutMessages = typeof en;

export function checkoutMessages(locale: Locale): CheckoutMessages {
  return { en, ar }[locale] as CheckoutMessages;
}

export const checkoutTranslator = translatorOf(en, ar);
export type CheckoutTranslator = ReturnType<typeof checkoutTranslator>;
