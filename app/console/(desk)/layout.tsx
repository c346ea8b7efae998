import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { LanguageSwitch } from '@/app/_shared/language-switch';
import { accessTranslator } from '@/lib/i18n/messages/access';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { currentOperator } from '../access';
import { Brand } from '../brand';
import { SignOutForm } from '../sign-in/sign-out-form';
import { NavigationLinks } from './navigation';
import { navigationGroups } from './navigation-groups';
import styles from './shell.module.css';

export default async function DeskLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const operator = await currentOperator();
  // The page sends them to sign in, because only it knows where to come back to.
  if (!operator) return children;
  const locale = await chosenLocale();
  const [t, words] = [consoleTranslator(locale), accessTranslator(locale)];
  const own = { title: '', sections: [{ href: '/console/account', label: words('navigation.account') }] };
  return (
    <div className={styles.shell}>
      <header className={styles.header}>
        <a className={styles.skip} href="#content">
          {t('shell.skip')}
        </a>
        <Brand locale={locale} />
        <nav className={styles.navigation} aria-label={t('shell.navigation')}>
          <button className={styles.opener} type="button" popoverTarget="menu">
            <svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
              <path d="M1 3h14M1 8h14M1 13h14" stroke="currentColor" strokeWidth="1.5" />
            </svg>
            {words('navigation.menu')}
          </button>
          <div id="menu" className={styles.menu} popover="auto">
            <NavigationLinks groups={[...(await navigationGroups(operator, locale)), own]} />
            <div className={styles.account}>
              <p>
                <bdi>{operator.name}</bdi> · {t(`role.${operator.role}`)}
              </p>
              <LanguageSwitch locale={locale} />
              <SignOutForm locale={locale} />
            </div>
          </div>
        </nav>
      </header>
      <main id="content" className={styles.content}>
        {children}
      </main>
    </div>
  );
}
