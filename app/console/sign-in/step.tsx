import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import styles from './sign-in.module.css';
import { SignOutForm } from './sign-out-form';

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
      <SignOutForm className={styles.note} locale={locale}>
        <bdi>{email}</bdi> ·{' '}
      </SignOutForm>
    </>
  );
}
