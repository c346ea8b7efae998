'use client';

import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { LANGUAGE_NAMES, otherLocale } from '@/lib/i18n/locale';
import { TROUBLE_MESSAGES } from '@/lib/i18n/messages/trouble';
import button from '@/lib/ui/button.module.css';
import { chooseLanguage } from './choose-language';
import styles from './language-switch.module.css';
import { useAction } from './use-action';

export function LanguageSwitch({ locale }: { locale: Locale }): ReactNode {
  const other = otherLocale(locale);
  const { state, isPending, form } = useAction<string | null>(chooseLanguage, {
    initial: null,
    unanswered: () => TROUBLE_MESSAGES[locale].noAnswer,
  });
  return (
    <form {...form} className={styles.switch}>
      {state && !isPending && (
        <div className={styles.problem} role="alert">
          {state}
        </div>
      )}
      <button className={button.quiet} type="submit" name="language" value={other} lang={other}>
        {LANGUAGE_NAMES[other]}
      </button>
    </form>
  );
}
