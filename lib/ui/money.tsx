import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import type { Currency } from '@/lib/domain/money';
import { formatFigure, formatMoney } from '@/lib/i18n/format';
import styles from './figures.module.css';

const RIYAL_NAMES: Record<Locale, string> = { en: 'SAR', ar: 'ريال سعودي' };

/** An amount in minor units. Few fonts have the Saudi riyal sign, so it is drawn; it stands left in both languages. */
export function Money({
  amount,
  currency,
  locale,
}: {
  amount: number | bigint;
  currency: Currency;
  locale: Locale;
}): ReactNode {
  if (currency !== 'SAR') {
    return (
      // Runtimes carry different locale data, so a browser may spell the symbol differently from the server.
      <bdi className={styles.figure} suppressHydrationWarning>
        {formatMoney(amount, currency, locale)}
      </bdi>
    );
  }
  return (
    <bdi className={styles.figure} dir="ltr">
      <svg className={styles.riyal} viewBox="0 0 90 100" role="img" aria-label={RIYAL_NAMES[locale]}>
        <path
          d="M40 3v68q0 7-7 8.5L1 86.5M61 8v64l28-6M5 59.5 89 41.5M57 94.5l32-7"
          fill="none"
          stroke="currentColor"
          strokeWidth="10.5"
        />
      </svg>
      {formatFigure(amount, currency, locale)}
    </bdi>
  );
}
