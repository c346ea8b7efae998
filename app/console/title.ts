import type { Metadata } from 'next';
import { chosenLocale } from '@/app/_shared/language';
import type { Locale } from '@/lib/domain/locale';

/** A page's `generateMetadata`, in the operator's language. */
export function titled<Key extends string>(
  translator: (locale: Locale) => (key: Key) => string,
  key: NoInfer<Key>,
): () => Promise<Metadata> {
  return async () => ({ title: translator(await chosenLocale())(key) });
}
