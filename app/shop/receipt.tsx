import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { shopTranslator } from '@/lib/i18n/messages/shop';
import { Money } from '@/lib/ui/money';
import type { Order } from './catalog';
import styles from './shop.module.css';

export function Receipt({ order: { items, amount, currency }, locale }: { order: Order; locale: Locale }): ReactNode {
  return (
    <dl className={styles.lines}>
      {items.map(({ name, quantity, unit_amount }) => (
        <div key={name}>
          <dt>
            <bdi>{name}</bdi> × {quantity}
          </dt>
          <dd>
            <Money amount={quantity * unit_amount} currency={currency} locale={locale} />
          </dd>
        </div>
      ))}
      <div className={styles.total}>
        <dt>{shopTranslator(locale)('cart.total')}</dt>
        <dd>
          <Money amount={amount} currency={currency} locale={locale} />
        </dd>
      </div>
    </dl>
  );
}
