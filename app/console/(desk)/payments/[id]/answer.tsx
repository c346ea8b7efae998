import type { ReactNode } from 'react';
import tones from '@/app/_shared/tones.module.css';
import { LOCALES, type Locale } from '@/lib/domain/locale';
import { customerText } from '@/lib/i18n/customer-text';
import { directionOf } from '@/lib/i18n/locale';
import { merchantName } from '@/lib/i18n/merchant-name';
import { checkoutTranslator } from '@/lib/i18n/messages/checkout';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { lateMoneyOn } from '@/lib/support/afterwards';
import type { Story } from '@/lib/support/story';
import { readOutText, verdictText } from '@/lib/support/verdict';
import { STATUS_TONES } from '../../status-badge';
import styles from './answer.module.css';
import { LiveOrderMate } from './order';
import { Shop } from './shop';

export interface StoryProps {
  story: Story;
  locale: Locale;
}

/** All that a call needs: whether money moved, what the caller is looking at, what to tell them, and whether the shop knows. */
export function Answer({ story, locale }: StoryProps): ReactNode {
  const t = consoleTranslator(locale);
  const { payment, checkout, merchant } = story;
  const verdict = verdictText(story, locale);
  const theirs = payment.locale ?? locale;
  const seen = customerText(checkout, checkoutTranslator(theirs));
  const translated = theirs !== locale && customerText(checkout, checkoutTranslator(locale));
  // The customer's language first, then the operator's. If theirs is not known, every language.
  const spoken = new Set([theirs, ...(payment.locale ? [locale] : LOCALES)]);
  const isUnusual = lateMoneyOn(payment).length > 0 || payment.amountReversed + payment.amountDisputed > 0;
  return (
    <div className={`${styles.answer} ${isUnusual ? tones.warning : STATUS_TONES[payment.status]}`}>
      <section className={styles.verdict} aria-labelledby="verdict">
        <h2 id="verdict">{t('payment.question')}</h2>
        <div role="status">
          <p className={styles.word}>{verdict.answer}</p>
          <p>{verdict.detail}</p>
        </div>
        <LiveOrderMate story={story} locale={locale} />
      </section>
      <section aria-labelledby="seen">
        <h2 id="seen">{t('payment.customerSees')}</h2>
        <div lang={theirs} dir={directionOf(theirs)}>
          <p className={styles.headline}>{seen.headline}</p>
          <p>{seen.sentence}</p>
        </div>
        {translated && (
          <p className={styles.aside}>
            {translated.headline}. {translated.sentence}
          </p>
        )}
        {payment.status === 'open' && <p className={styles.aside}>{t('payment.unlessInFlight')}</p>}
      </section>
      <section aria-labelledby="read-out">
        <h2 id="read-out">{t('payment.readOut')}</h2>
        {[...spoken].map((language) => (
          <blockquote
            key={language}
            className={language === theirs ? styles.script : styles.aside}
            lang={language}
            dir={directionOf(language)}
          >
            {readOutText(story, merchantName(merchant, language), language)}
          </blockquote>
        ))}
      </section>
      <Shop story={story} locale={locale} />
    </div>
  );
}
