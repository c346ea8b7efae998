import { createContext, use } from 'react';
import type { ShopLinks } from '@/lib/checkout/way-back';
import type { Locale } from '@/lib/domain/locale';
import type { Item } from '@/lib/domain/payment';
import type { CompiledMessages } from '@/lib/i18n/compiled';
import type { CheckoutTranslator } from '@/lib/i18n/messages/checkout';
import type { Purchase } from '@/lib/providers/card-form';
import type { LiveSession } from './use-session';

/** What the server tells the page once, because it never changes. */
export interface PageDetails extends ShopLinks {
  merchant: { logoUrl: string | null; timeZone: string; supportEmail: string | null; supportPhone: string | null };
  description: string | null;
  items: Item[];
  provider: { name: string; config: Record<string, string> };
  /** Null for a payment that the merchant made with a card of its own choosing. */
  cardForm: { capture: Purchase['capture']; asksForEmail: boolean } | null;
}

/** All that depends on the language. */
export interface Wording {
  locale: Locale;
  merchantName: string;
  messages: CompiledMessages;
}

export interface Page extends PageDetails, Wording, LiveSession {
  t: CheckoutTranslator;
}

export const PageContext = createContext<Page | null>(null);

export function usePage(): Page {
  const page = use(PageContext);
  if (!page) throw new Error('usePage was called outside the payment page');
  return page;
}
