import { headers } from 'next/headers';
import type { Locale } from '@/lib/domain/locale';
import { preferredLocale } from '@/lib/i18n/accept-language';
import { asLocale } from '@/lib/i18n/locale';

export type Query = Record<string, string | string[] | undefined>;

/** The customer's choice, else the payment's language, else the browser's. */
export async function pageLocale(query: Query, paymentLocale: string | null): Promise<Locale> {
  return asLocale(query.lang) ?? asLocale(paymentLocale) ?? preferredLocale((await headers()).get('accept-language'));
}
