import type { ReactNode } from 'react';
import { LOCALES } from '@/lib/domain/locale';
import { directionOf } from '@/lib/i18n/locale';
import { TROUBLE_MESSAGES } from '@/lib/i18n/messages/trouble';
import button from './button.module.css';
import { Document } from './document';
import styles from './trouble.module.css';

/** A whole page for when the real one cannot be shown. It does not know its reader, so it speaks both languages. */
export function Trouble({ kind }: { kind: 'notFound' | 'error' }): ReactNode {
  return (
    <Document locale="en">
      <title>{TROUBLE_MESSAGES.en[kind].headline}</title>
      <main className={styles.trouble}>
        {LOCALES.map((locale) => (
          <section key={locale} lang={locale} dir={directionOf(locale)}>
            <h1>{TROUBLE_MESSAGES[locale][kind].headline}</h1>
            <p>{TROUBLE_MESSAGES[locale][kind].sentence}</p>
            {kind === 'error' && (
              <button type="button" className={button.secondary} onClick={() => location.reload()}>
                {TROUBLE_MESSAGES[locale].reload}
              </button>
            )}
          </section>
        ))}
      </main>
    </Document>
  );
}
