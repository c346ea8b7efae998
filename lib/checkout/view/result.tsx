import type { ReactNode } from 'react';
import { wayBack } from '@/lib/checkout/way-back';
import button from '@/lib/ui/button.module.css';
import { brandName } from '@/lib/ui/card/parse';
import { Money } from '@/lib/ui/money';
import { usePage } from './context';
import styles from './result.module.css';
import { Time } from './time';
import { WithMerchant } from './with-merchant';

function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className={styles.fact}>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function Refunds(): ReactNode {
  const { t, locale, state } = usePage();
  const { refunds, currency } = state.checkout;
  return (
    <section className={styles.refunds} aria-labelledby="refunds">
      <h2 id="refunds">{t('receipt.refunds')}</h2>
      <ul>
        {refunds.map(({ id, status, amount, created_at }) => (
          <li key={id} data-status={status}>
            <Time value={created_at} />
            <Money amount={amount} currency={currency} locale={locale} />
            <p>{t(`receipt.refund.${status}`)}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** A known outcome: the receipt, if money was taken or held, and the way back to the shop. */
export function Result(): ReactNode {
  const page = usePage();
  const { t, locale, state } = page;
  const { status, amount, amount_captured, amount_refunded, amount_reversed, currency, attempts } = state.checkout;
  const shopUrl = wayBack(status, page);
  const paidWith =
    (status === 'succeeded' || status === 'authorized') && attempts.find((one) => one.status !== 'failed');
  const money = (value: number): ReactNode => <Money amount={value} currency={currency} locale={locale} />;
  return (
    <>
      {paidWith && (
        <dl className={styles.facts}>
          <Fact label={t('receipt.amount')}>{money(status === 'succeeded' ? amount_captured : amount)}</Fact>
          {amount_refunded > 0 && <Fact label={t('receipt.refunded')}>{money(amount_refunded)}</Fact>}
          {amount_reversed > 0 && <Fact label={t('receipt.reversed')}>{money(amount_reversed)}</Fact>}
          {paidWith.last4 && (
            <Fact label={t('receipt.card')}>
              <bdi dir="ltr">{`${brandName(paidWith.brand ?? '')} •••• ${paidWith.last4}`}</bdi>
            </Fact>
          )}
          <Fact label={t('receipt.date')}>
            <Time value={paidWith.created_at} />
          </Fact>
          {paidWith.bank_reference && (
            <Fact label={t('receipt.bankReference')}>
              <bdi dir="ltr">{paidWith.bank_reference}</bdi>
            </Fact>
          )}
        </dl>
      )}
      {state.checkout.refunds.length > 0 && <Refunds />}
      {shopUrl && (
        <a className={button.primary} href={shopUrl}>
          <WithMerchant message="backTo" />
        </a>
      )}
      {paidWith && (
        <p className={styles.print}>
          <button type="button" className={button.quiet} onClick={() => print()}>
            {t('receipt.print')}
          </button>
        </p>
      )}
    </>
  );
}
