import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { LANGUAGE_NAMES, otherLocale } from '@/lib/i18n/locale';
import button from '@/lib/ui/button.module.css';
import { chooseLanguage } from './choose-language';

export function LanguageSwitch({ locale }: { locale: Locale }): ReactNode {
  const other = otherLocale(locale);
  return (
    <form action={chooseLanguage}>
      <button className={button.quiet} type="submit" name="language" value={other} lang={other}>
        {LANGUAGE_NAMES[other]}
      </button>
    </form>
  );
}
