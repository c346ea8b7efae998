import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import button from '@/lib/ui/button.module.css';
import { submitSignOut } from './actions';
import styles from './sign-in.module.css';

export interface StepProps {
  searchParams: Promise<{ next?: unknown }>;
}

interface CardProps {
  title: string;
  email: string;
  locale: Locale;
  children: ReactNode;
}

/** A step after the password. It says whose it is, and has a way out. */
export function StepCard({ title, email, locale, children }: CardProps): ReactNode {
  return (
    <>
      <div className={styles.card}>
        <h1>{title}</h1>
        {children}
      </div>
      <form className={styles.note} action={submitSignOut}>
        <bdi>{email}</bdi> ·{' '}
        <button className={button.quiet} type="submit">
          {consoleTranslator(locale)('shell.signOut')}
        </button>
      </form>
    </>
  );
}
