import Link from 'next/link';
import type { ReactNode } from 'react';
import { isFinal } from '@/lib/domain/status';
import { formatTime } from '@/lib/i18n/format';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import type { PaymentSummary } from '@/lib/support/payment-summaries';
import { Money } from '@/lib/ui/money';
import { Reference } from '@/lib/ui/reference';
import styles from '../../detail.module.css';
import { Panel } from '../../panel';
import { StatusBadge } from '../../status-badge';
import type { StoryProps } from './answer';

function linkTo({ id, reference }: PaymentSummary): ReactNode {
  return (
    <Link href={`/console/payments/${id}`} prefetch={false}>
      <Reference value={reference} />
    </Link>
  );
}

/** "Not charged" would mislead a caller whose order was paid, or may be, under another reference. */
export function LiveOrderMate({ story: { orderMates }, locale }: StoryProps): ReactNode {
  const live = orderMates.find(({ status }) => status === 'succeeded' || !isFinal(status));
  if (!live) return null;
  const status = consoleTranslator(locale)(`status.${live.status}`);
  return (
    <p>
      <strong>{deskTranslator(locale)('order.paid', { status })}</strong> {linkTo(live)}
    </p>
  );
}

export function OrderMates({ story: { orderMates, merchant }, locale }: StoryProps): ReactNode {
  const t = consoleTranslator(locale);
  if (orderMates.length === 0) return null;
  return (
    <Panel title={deskTranslator(locale)('order.title')}>
      {orderMates.map((mate) => (
        <div key={mate.id} className={styles.entry}>
          <div className={styles.line}>
            <h3>{linkTo(mate)}</h3>
            <StatusBadge status={mate.status}>{t(`status.${mate.status}`)}</StatusBadge>
          </div>
          <p className={styles.line}>
            <span className={styles.muted}>{formatTime(mate.createdAt, 'dateTime', locale, merchant.timeZone)}</span>
            <Money amount={mate.amount} currency={mate.currency} locale={locale} />
          </p>
        </div>
      ))}
    </Panel>
  );
}
