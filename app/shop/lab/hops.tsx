import type { ReactNode } from 'react';
import type { ShopTranslator } from '@/lib/i18n/messages/shop';
import styles from './hops.module.css';

/** A payment's path, with a cross where it breaks. The words beside it say the same, so screen readers skip it. */
export function Hops({ broken, t }: { broken: 'browser' | 'provider' | null; t: ShopTranslator }): ReactNode {
  return (
    <div className={styles.hops} aria-hidden="true">
      <span>{t('lab.hop.browser')}</span>
      <i data-broken={broken === 'browser' || undefined} />
      <span>{t('lab.hop.marra')}</span>
      <i data-broken={broken === 'provider' || undefined} />
      <span>{t('lab.hop.provider')}</span>
    </div>
  );
}
