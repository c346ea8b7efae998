import type { ReactNode } from 'react';
import type { Screen } from '@/lib/checkout/screen';
import type { Locale } from '@/lib/domain/locale';
import { usePage } from './context';
import { LanguageSwitch } from './language-switch';
import styles from './layout.module.css';
import { Leave } from './leave';
import { WithMerchant } from './with-merchant';

export function Header({ switchLanguage }: { switchLanguage?(locale: Locale): void }): ReactNode {
  const { merchant, merchantName, locale, state } = usePage();
  return (
    <header className={styles.header}>
      {merchant.logoUrl ? (
        // biome-ignore lint/performance/noImgElement: next/image would add script and a style attribute, for one small file.
        <img className={styles.logo} src={merchant.logoUrl} alt={merchantName} />
      ) : (
        <bdi className={styles.merchant}>{merchantName}</bdi>
      )}
      {switchLanguage && <LanguageSwitch locale={locale} attempt={state.intent?.attempt} onSwitch={switchLanguage} />}
    </header>
  );
}

/** Help stays in one place on every screen. While an outcome is unknown, nothing leads to a new order at the shop. */
export function Footer({ screen }: { screen: Screen }): ReactNode {
  const { supportEmail, supportPhone } = usePage().merchant;
  return (
    <footer className={styles.footer}>
      {screen.kind === 'form' && <Leave ready={screen.ready} />}
      <p>
        <WithMerchant message="help" />
      </p>
      <p className={styles.contacts}>
        {supportPhone && (
          <a href={`tel:${supportPhone.replace(/[^+\d]/g, '')}`} dir="ltr">
            {supportPhone}
          </a>
        )}
        {supportEmail && (
          <a href={`mailto:${supportEmail}`} dir="ltr">
            {supportEmail}
          </a>
        )}
      </p>
    </footer>
  );
}
