import { ATTEMPT_PARAMETER } from '@/lib/checkout/address';
import type { SessionStart } from '@/lib/checkout/session';
import type { PageDetails, Wording } from '@/lib/checkout/view/context';
import type { Locale } from '@/lib/domain/locale';
import { compileMessages } from '@/lib/i18n/compile';
import { merchantName } from '@/lib/i18n/merchant-name';
import { checkoutMessages } from '@/lib/i18n/messages/checkout';
import type { CheckoutPage } from '@/lib/payments/checkout-page';
import type { Query } from './page-locale';

const MESSAGES = { en: compileMessages(checkoutMessages('en')), ar: compileMessages(checkoutMessages('ar')) };

export function startOf({ payment, checkout }: CheckoutPage, query: Query): SessionStart {
  return { token: payment.token, checkout, markedAttempt: Number(query[ATTEMPT_PARAMETER]) || null };
}

/** All of this is sent to the browser, so each field is named. */
export function detailsOf({ payment, merchant, provider }: CheckoutPage): PageDetails {
  const { logoUrl, timeZone, supportEmail, supportPhone } = merchant;
  const { description, items, returnUrl, cancelUrl, capture } = payment;
  return {
    merchant: { logoUrl, timeZone, supportEmail, supportPhone },
    description,
    items,
    returnUrl,
    cancelUrl,
    provider: { name: provider.name, config: provider.setup.config },
    cardForm: payment.flow === 'checkout' ? { capture, asksForEmail: !payment.customerEmail } : null,
  };
}

export function wordingOf({ merchant }: CheckoutPage, locale: Locale): Wording {
  return { locale, merchantName: merchantName(merchant, locale), messages: MESSAGES[locale] };
}
