'use server';

import { cookies } from 'next/headers';
import { asLocale } from '@/lib/i18n/locale';
import { LANGUAGE_COOKIE } from './language';

const REMEMBER_SECONDS = 365 * 24 * 60 * 60;

export async function chooseLanguage(_previous: unknown, form: FormData): Promise<null> {
  const locale = asLocale(form.get('language'));
  if (locale) (await cookies()).set(LANGUAGE_COOKIE, locale, { maxAge: REMEMBER_SECONDS, sameSite: 'lax' });
  return null;
}
