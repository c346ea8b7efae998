import { cookies, headers } from 'next/headers';
import type { Locale } from '@/lib/domain/locale';
import { preferredLocale } from '@/lib/i18n/accept-language';
import { asLocale } from '@/lib/i18n/locale';

export const LANGUAGE_COOKIE = 'marra.language';

/** The language of the console and the shop: the one that was chosen, or else the browser's. */
export async function chosenLocale(): Promise<Locale> {
  const chosen = asLocale((await cookies()).get(LANGUAGE_COOKIE)?.value);
  return chosen ?? preferredLocale((await headers()).get('accept-language'));
}
