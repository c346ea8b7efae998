import Link from 'next/link';
import type { ReactNode } from 'react';
import tones from '@/app/_shared/tones.module.css';
import type { Locale } from '@/lib/domain/locale';
import { formatTime } from '@/lib/i18n/format';
import { merchantName } from '@/lib/i18n/merchant-name';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { findingTranslator } from '@/lib/i18n/messages/finding';
import type { Slip } from '@/lib/support/near-references';
import type { PaymentSummary } from '@/lib/support/payment-summaries';
import { Money } from '@/lib/ui/money';
import { Reference } from '@/lib/ui/reference';
import { Columns } from './columns';
import styles from './list.module.css';
import { Badge, StatusBadge } from './status-badge';

const COLUMNS = ['reference', 'amount', 'status', 'merchant', 'order', 'created'] as const;

interface Props {
  payments: (PaymentSummary & { slip?: Slip })[];
  locale: Locale;
}

/** What became of the money afterwards, which the status does not say. */
function markOf({
  amountCaptured,
  amountRefunded,
  isDisputed,
}: PaymentSummary): 'disputed' | 'refunded' | 'partlyRefunded' | null {
  if (isDisputed) return 'disputed';
  if (amountRefunded === 0) return null;
  return amountRefunded < amountCaptured ? 'partlyRefunded' : 'refunded';
}

function Row({ payment, locale }: { payment: Props['payments'][number]; locale: Locale }): ReactNode {
  const { id, reference, slip, amount, currency, status, merchant, orderId, createdAt } = payment;
  const t = findingTranslator(locale);
  const mark = markOf(payment);
  return (
    <tr>
      <th scope="row">
        <Link href={`/console/payments/${id}`} prefetch={false}>
          <Reference value={reference} />
        </Link>
        {slip && <span className={styles.slip}>{t(`search.slip.${slip}`)}</span>}
      </th>
      <td className={styles.amount}>
        <Money amount={amount} currency={currency} locale={locale} />
      </td>
      <td className={styles.status}>
        <StatusBadge status={status}>{consoleTranslator(locale)(`status.${status}`)}</StatusBadge>{' '}
        {mark && <Badge tone={mark === 'disputed' ? tones.warning : tones.neutral}>{t(`list.mark.${mark}`)}</Badge>}
      </td>
      <td className={styles.merchant}>
        <bdi>{merchantName(merchant, locale)}</bdi>
      </td>
      <td className={styles.order}>
        <bdi>{orderId}</bdi>
      </td>
      <td className={styles.muted}>{formatTime(createdAt, 'dateTime', locale, merchant.timeZone)}</td>
    </tr>
  );
}

export function PaymentList({ payments, locale }: Props): ReactNode {
  return (
    <table className={styles.list}>
      <Columns labels={COLUMNS.map((name) => consoleTranslator(locale)(`field.${name}`))} />
      <tbody>
        {payments.map((payment) => (
          <Row key={payment.id} payment={payment} locale={locale} />
        ))}
      </tbody>
    </table>
  );
}
