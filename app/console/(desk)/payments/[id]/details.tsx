import Link from 'next/link';
import type { ReactNode } from 'react';
import { formatTime } from '@/lib/i18n/format';
import { merchantName } from '@/lib/i18n/merchant-name';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { settings } from '@/lib/platform/settings';
import { Money } from '@/lib/ui/money';
import styles from '../../detail.module.css';
import { Fact, Facts } from '../../facts';
import { Panel } from '../../panel';
import type { StoryProps } from './answer';

export function Details({ story: { payment, merchant, provider, singleRefund }, locale }: StoryProps): ReactNode {
  const t = consoleTranslator(locale);
  const money = (amount: number): ReactNode => <Money amount={amount} currency={payment.currency} locale={locale} />;
  const time = (at: Date): string => formatTime(at, 'dateTime', locale, merchant.timeZone);
  const metadata = Object.entries(payment.metadata);
  const values = {
    amount: money(payment.amount),
    captured: payment.amountCaptured > 0 && money(payment.amountCaptured),
    refunded: payment.amountRefunded > 0 && money(payment.amountRefunded),
    reversed: payment.amountReversed > 0 && money(payment.amountReversed),
    disputed: payment.amountDisputed > 0 && money(payment.amountDisputed),
    merchant: merchantName(merchant, locale),
    description: payment.description,
    email: payment.customerEmail,
    phone: payment.customerPhone,
    created: time(payment.createdAt),
    expires: payment.status === 'open' && time(payment.expiresAt),
    provider: provider.name,
  };
  return (
    <Panel title={t('payment.details')}>
      <div className={styles.entry}>
        <Facts values={values} ids={{ order: payment.orderId, paymentId: payment.id }} locale={locale} />
        {singleRefund && <p className={styles.muted}>{t('payment.singleRefund')}</p>}
        {settings().mode === 'sandbox' && payment.customerEmail && (
          <Link href={`/console/inbox?payment=${payment.id}`} prefetch={false}>
            {t('inbox.link')}
          </Link>
        )}
      </div>
      {payment.items.length > 0 && (
        <div className={styles.entry}>
          <h3>{t('payment.items')}</h3>
          {payment.items.map(({ name, quantity, unitAmount }, position) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: items have no ids, and never change.
            <p key={position} className={styles.line}>
              <span>
                <bdi>{name}</bdi> <span className={styles.muted}>× {quantity}</span>
              </span>
              {money(quantity * unitAmount)}
            </p>
          ))}
        </div>
      )}
      {metadata.length > 0 && (
        <div className={styles.entry}>
          <h3>{t('payment.metadata')}</h3>
          <dl>
            {metadata.map(([key, value]) => (
              <Fact key={key} label={key}>
                <bdi>{value}</bdi>
              </Fact>
            ))}
          </dl>
        </div>
      )}
    </Panel>
  );
}
