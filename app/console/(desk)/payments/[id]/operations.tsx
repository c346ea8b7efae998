import type { ReactNode } from 'react';
import tones from '@/app/_shared/tones.module.css';
import { chargeOf, type Operation } from '@/lib/domain/payment';
import { amountText } from '@/lib/i18n/amount-text';
import { failureText } from '@/lib/i18n/customer-text';
import { formatTime } from '@/lib/i18n/format';
import { checkoutTranslator } from '@/lib/i18n/messages/checkout';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { givesBackLateMoney, lateMoneyOn } from '@/lib/support/afterwards';
import { operationName } from '@/lib/support/event-text';
import { brandName } from '@/lib/ui/card/parse';
import { Money } from '@/lib/ui/money';
import styles from '../../detail.module.css';
import { Facts } from '../../facts';
import { Nothing, Panel } from '../../panel';
import { Badge, StatusBadge } from '../../status-badge';
import type { StoryProps } from './answer';

function Entry({ operation, story: { payment, merchant }, locale }: StoryProps & { operation: Operation }): ReactNode {
  const t = consoleTranslator(locale);
  const { kind, number, status, failureCode, brand, last4, bankReference, providerId } = operation;
  const late = lateMoneyOn(payment).find(({ attempt }) => attempt.id === operation.id);
  const givesBack = givesBackLateMoney(payment, operation);
  const values = {
    amount: <Money amount={operation.amount} currency={payment.currency} locale={locale} />,
    card: last4 && `${brandName(brand ?? '')} •••• ${last4}`,
    created: formatTime(operation.createdAt, 'dateTime', locale, merchant.timeZone),
  };
  return (
    <div className={styles.entry}>
      <div className={styles.line}>
        <h3>{operationName(kind, number, t)}</h3>
        <StatusBadge status={status}>
          {t(status === 'succeeded' ? 'operationStatus.succeeded' : `status.${status}`)}
        </StatusBadge>
      </div>
      {kind === 'charge' && failureCode && (
        <p>{t('payment.customerWasTold', { reason: failureText(failureCode, checkoutTranslator(locale)) })}</p>
      )}
      {late && (
        <p>
          <Badge tone={tones.warning}>{t('payment.lateMoney')}</Badge>{' '}
          {t(`verdict.late.${late.as}.${late.state}`, { amount: amountText(late.amount, payment, locale) })}
        </p>
      )}
      {givesBack && <p>{t('payment.givesBack', { number: String(chargeOf(payment, operation).number) })}</p>}
      {failureCode === 'refund_returned' && <p>{t('timeline.refundReturned')}</p>}
      <Facts values={values} ids={{ bankReference, operationId: operation.id, providerId }} locale={locale} />
    </div>
  );
}

export function Operations({ story, locale }: StoryProps): ReactNode {
  const t = consoleTranslator(locale);
  const operations = story.payment.operations.toSorted((a, b) => a.createdAt.getTime() - b.createdAt.getTime());
  return (
    <Panel title={t('payment.operations')}>
      {operations.length === 0 && <Nothing>{t('payment.noOperations')}</Nothing>}
      {operations.map((operation) => (
        <Entry key={operation.id} operation={operation} story={story} locale={locale} />
      ))}
    </Panel>
  );
}
