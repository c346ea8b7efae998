'use client';

import type { ReactNode } from 'react';
import { LOCALES } from '@/lib/domain/locale';
import { directionOf } from '@/lib/i18n/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import button from '@/lib/ui/button.module.css';
import styles from './sign-in/sign-in.module.css';

/** An error boundary gets nothing from the server, not even the language, so it speaks both. */
export default function ConsoleError(): ReactNode {
  return (
    <main className={styles.page}>
      {LOCALES.map((locale) => {
        const t = consoleTranslator(locale);
        return (
          <section key={locale} className={styles.card} lang={locale} dir={directionOf(locale)}>
            <h1>{t('error.title')}</h1>
            <p>{t('error.detail')}</p>
            <button className={button.secondary} type="button" onClick={() => location.reload()}>
              {t('error.retry')}
            </button>
          </section>
        );
      })}
    </main>
  );
}
