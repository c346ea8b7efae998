import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { FORM_REFERRER } from '@/app/_shared/forms';
import { chosenLocale } from '@/app/_shared/language';
import { LanguageSwitch } from '@/app/_shared/language-switch';
import { shopTranslator } from '@/lib/i18n/messages/shop';
import button from '@/lib/ui/button.module.css';
import { Document } from '@/lib/ui/document';
import { BeanMark } from './art';
import { requireApiKey } from './marra';
import styles from './shop.module.css';

export async function generateMetadata(): Promise<Metadata> {
  const name = shopTranslator(await chosenLocale())('name');
  return { title: { default: name, template: `%s · ${name}` }, referrer: FORM_REFERRER };
}

export default async function ShopLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const locale = await chosenLocale();
  requireApiKey();
  const t = shopTranslator(locale);
  return (
    <Document locale={locale}>
      <div className={styles.shop}>
        <header>
          <p className={styles.notice}>{t('notice')}</p>
          <div className={styles.bar}>
            <a className={styles.name} href="/shop">
              <BeanMark />
              {t('name')}
            </a>
            <a className={button.quiet} href="/shop/lab">
              {t('lab.title')}
            </a>
            <a className={button.quiet} href="/console">
              {t('console')}
            </a>
            <LanguageSwitch locale={locale} />
          </div>
        </header>
        <main className={styles.main}>{children}</main>
      </div>
    </Document>
  );
}
