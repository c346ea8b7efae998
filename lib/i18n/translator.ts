import { createTranslator } from 'next-intl';
import type { Locale } from '@/lib/domain/locale';
import type { Messages, Translation } from './translation';

/** The literal text of the English messages tells the compiler each one's arguments. */
type Translator<English extends Messages> = ReturnType<typeof createTranslator<English>>;

/** Needs neither React nor a request. Each language's translator is kept, since it remembers what it has parsed. */
export function translatorOf<English extends Messages>(
  en: English,
  ar: NoInfer<Translation<English>>,
): (locale: Locale) => Translator<English> {
  const made: Partial<Record<Locale, Translator<English>>> = {};
  return (locale) => {
    made[locale] ??= createTranslator({ locale, messages: { en, ar }[locale] as English });
    return made[locale];
  };
}
