import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { shopTranslator } from '@/lib/i18n/messages/shop';
import styles from './shop.module.css';

function card(number: string): { card: () => ReactNode } {
  return {
    card: () => (
      <bdi className={styles.testCard} dir="ltr">
        {number}
      </bdi>
    ),
  };
}

export const CONSOLE_LINK = { link: (text: ReactNode): ReactNode => <a href="/console">{text}</a> };

export function Guide({ locale }: { locale: Locale }): ReactNode {
  const t = shopTranslator(locale);
  return (
    <section className={styles.guide} aria-labelledby="guide">
      <h2 id="guide">{t('guide.title')}</h2>
      <ol>
        <li>{t.rich('guide.pays', card('4242 4242 4242 4242'))}</li>
        <li>{t.rich('guide.lost', card('4000 0000 0000 0119'))}</li>
        <li>{t.rich('guide.lab', { link: (text) => <a href="/shop/lab">{text}</a> })}</li>
        <li>{t.rich('guide.lookup', CONSOLE_LINK)}</li>
      </ol>
    </section>
  );
}
