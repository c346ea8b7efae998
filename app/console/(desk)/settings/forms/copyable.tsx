import type { ReactNode } from 'react';
import { CopyButton } from '@/app/console/(desk)/copy-button';
import type { Locale } from '@/lib/domain/locale';
import styles from './forms.module.css';

export function Copyable({ value, what, locale }: { value: string; what: string; locale: Locale }): ReactNode {
  return (
    <div className={styles.copyable}>
      <code dir="ltr" translate="no">
        {value}
      </code>
      <CopyButton value={value} what={what} locale={locale} />
    </div>
  );
}
