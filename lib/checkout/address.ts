import type { Locale } from '@/lib/domain/locale';

/** The query parameter that marks an attempt as under way. It holds a number and nothing secret. */
export const ATTEMPT_PARAMETER = 'attempt';

/** A link to the same page in another language, which keeps the mark. */
export function addressIn(locale: Locale, attempt?: number): string {
  return attempt === undefined ? `?lang=${locale}` : `?lang=${locale}&${ATTEMPT_PARAMETER}=${attempt}`;
}

function setParameter(name: string, value: string | undefined): void {
  const url = new URL(location.href);
  if (value === undefined) url.searchParams.delete(name);
  else url.searchParams.set(name, value);
  // Passing Next's own state back keeps its router from treating this as a navigation.
  if (url.href !== location.href) history.replaceState(history.state, '', url);
}

/** With the mark, a reload is rendered as "verifying" by the server, before any script or storage is involved. */
export function markAddress(attempt: number | undefined): void {
  setParameter(ATTEMPT_PARAMETER, attempt?.toString());
}

export function noteLanguage(locale: Locale): void {
  setParameter('lang', locale);
}
