import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { LanguageSwitch } from '@/app/_shared/language-switch';
import { Brand } from '../brand';
import styles from './sign-in.module.css';

export default async function SignInLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const locale = await chosenLocale();
  return (
    <main className={styles.page}>
      <div className={styles.top}>
        <Brand locale={locale} />
        <LanguageSwitch locale={locale} />
      </div>
      {children}
    </main>
  );
}
