import type { ReactNode } from 'react';
import { Money } from '@/lib/ui/money';
import { Reference } from '@/lib/ui/reference';
import { usePage } from './context';
import styles from './summary.module.css';

export function Summary({ withReference }: { withReference: boolean }): ReactNode {
  const { t, locale, merchant, merchantName, description, items, state } = usePage();
  const { amount, currency, reference } = state.checkout;
  return (
    <section className={styles.summary} aria-label={t('page.order')}>
      <div>
        {/* A logo need not spell out who is being paid. */}
        {merchant.logoUrl && (
          <p>
            <strong>
              <bdi>{merchantName}</bdi>
            </strong>
          </p>
        )}
        <p className={styles.muted}>
          <bdi>{description ?? t('page.total')}</bdi>
        </p>
        <p className={styles.total}>
          <Money amount={amount} currency={currency} locale={locale} />
        </p>
      </div>
      {items.length > 0 && (
        <ul className={styles.items}>
          {items.map(({ name, quantity, unitAmount }, position) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: items have no ids, and never change.
            <li key={position} className={styles.row}>
              <span className={styles.name}>
                <bdi>{name}</bdi>
                {quantity > 1 && (
                  <small className={styles.muted}>{t('page.quantity', { quantity: String(quantity) })}</small>
                )}
              </span>
              <Money amount={unitAmount * quantity} currency={currency} locale={locale} />
            </li>
          ))}
        </ul>
      )}
      {withReference && (
        <p className={styles.reference}>
          <span className={styles.muted}>{t('page.reference')}</span>
          <strong>
            <Reference value={reference} />
          </strong>
        </p>
      )}
    </section>
  );
}
