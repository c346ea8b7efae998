import Negotiator from 'negotiator';
import { LOCALES, type Locale } from '@/lib/domain/locale';
import { asLocale } from './locale';

/** The language that an Accept-Language header prefers among ours; English if it asks for neither. */
export function preferredLocale(acceptLanguage: string | null): Locale {
  const negotiator = new Negotiator({ headers: { 'accept-language': acceptLanguage ?? undefined } });
  return asLocale(negotiator.language([...LOCALES])) ?? 'en';
}
