import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { settings } from '@/lib/platform/settings';
import styles from './brand.module.css';

/** The product's name, and a warning if its money is not real. */
export function Brand({ locale }: { locale: Locale }): ReactNode {
  const t = consoleTranslator(locale);
  return (
    <p className={styles.brand}>
      <svg viewBox="0 0 28 28" width="28" height="28" aria-hidden="true">
        <rect width="28" height="28" rx="8" fill="currentColor" />
        <path d="m10.5 10.5 4.5-3v13" fill="none" stroke="#fff" strokeWidth="2.6" strokeLinejoin="round" />
      </svg>
      <strong>{t('shell.brand')}</strong>
      {settings().mode === 'sandbox' && <span className={styles.mode}>{t('shell.sandbox')}</span>}
    </p>
  );
}
