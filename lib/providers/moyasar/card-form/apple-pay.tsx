import { type ReactNode, useEffect, useState } from 'react';
import type { CardFormProps } from '@/lib/providers/card-form';
import styles from './apple-pay.module.css';
import { openApplePay, supportsApplePay } from './apple-pay-session';

/** Safari draws the button itself, so no script of Apple's is loaded. */
export function ApplePay(props: CardFormProps): ReactNode {
  const { t, locale, wallet } = props;
  const [isSupported, setSupported] = useState(false);
  const [isUnavailable, setUnavailable] = useState(false);
  useEffect(() => setSupported(supportsApplePay()), []);
  if (!isSupported) return null;

  function open(): void {
    if (!wallet.mayPay()) return;
    setUnavailable(false);
    openApplePay(props, () => setUnavailable(true));
  }

  return (
    <div className={styles.wallet}>
      <button type="button" className={styles.button} lang={locale} aria-label={t('applePay.pay')} onClick={open} />
      <p aria-live="polite">{t(isUnavailable ? 'applePay.unavailable' : 'applePay.orCard')}</p>
    </div>
  );
}
