import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import tones from '@/app/_shared/tones.module.css';
import type { Payment } from '@/lib/client';
import type { Locale } from '@/lib/domain/locale';
import { isFinal } from '@/lib/domain/status';
import { shopTranslator } from '@/lib/i18n/messages/shop';
import button from '@/lib/ui/button.module.css';
import { Reference } from '@/lib/ui/reference';
import { CONSOLE_LINK } from '../../guide';
import { paymentOfOrder } from '../../orders';
import { Receipt } from '../../receipt';
import styles from '../../shop.module.css';
import { KeepCurrent } from './keep-current';
import { standingOf } from './standing';

const TONES = {
  paid: tones.success,
  refunded: tones.neutral,
  held: tones.success,
  unknown: tones.pending,
  unpaid: tones.neutral,
  closed: tones.neutral,
  missing: tones.neutral,
  unreachable: tones.pending,
};

export async function generateMetadata(): Promise<Metadata> {
  return { title: shopTranslator(await chosenLocale())('order.title') };
}

function PaymentDetails({ payment, locale }: { payment: Payment; locale: Locale }): ReactNode {
  const t = shopTranslator(locale);
  const isOpen = payment.status === 'open';
  return (
    <>
      <Receipt order={payment} locale={locale} />
      <dl className={styles.lines}>
        <div>
          <dt>{t('order.id')}</dt>
          <dd dir="ltr">{payment.order_id}</dd>
        </div>
        <div>
          <dt>{t('order.reference')}</dt>
          <dd>
            <strong>
              <Reference value={payment.reference} />
            </strong>
          </dd>
        </div>
      </dl>
      <p className={styles.aside}>{t.rich('order.lookup', CONSOLE_LINK)}</p>
      <div className={styles.actions}>
        {isFinal(payment.status) && (
          <a className={button.primary} href="/shop">
            {t('order.again')}
          </a>
        )}
        <a className={isOpen ? button.primary : button.secondary} href={payment.checkout_url}>
          {t(isOpen ? 'order.pay' : 'order.view')}
        </a>
      </div>
    </>
  );
}

export default async function OrderPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  const locale = await chosenLocale();
  const t = shopTranslator(locale);
  const answer = await paymentOfOrder(id);
  const payment = typeof answer === 'string' ? null : answer;
  const standing = typeof answer === 'string' ? answer : standingOf(answer);
  const canChange = payment ? !isFinal(payment.status) : answer === 'unreachable';
  return (
    <div className={styles.order}>
      <div className={`${styles.standing} ${TONES[standing]}`} role="status">
        <h1>{t(`order.${standing}.headline`)}</h1>
        <p>{t(`order.${standing}.sentence`)}</p>
        {canChange && (
          <KeepCurrent url={`/shop/orders/${id}/version`} version={payment?.version ?? 0}>
            {payment && <strong>{t('order.stale')}</strong>}
          </KeepCurrent>
        )}
      </div>
      {payment && <PaymentDetails payment={payment} locale={locale} />}
    </div>
  );
}
