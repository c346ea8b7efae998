import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { titled } from '@/app/console/title';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { settings } from '@/lib/platform/settings';
import { currentSession, destination, onward } from '../access';
import styles from './sign-in.module.css';
import { SignInForm } from './sign-in-form';

export const generateMetadata = titled(consoleTranslator, 'signIn.submit');

export default async function SignInPage(props: { searchParams: Promise<{ next?: unknown }> }): Promise<ReactNode> {
  const next = destination((await props.searchParams).next);
  const session = await currentSession();
  if (session) redirect(onward(session, next));
  const locale = await chosenLocale();
  const t = consoleTranslator(locale);
  return (
    <>
      <div className={styles.card}>
        <h1>{t('signIn.title')}</h1>
        <SignInForm locale={locale} next={next} />
      </div>
      {settings().mode === 'sandbox' && <p className={styles.note}>{t('signIn.demo')}</p>}
    </>
  );
}
