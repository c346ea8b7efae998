import Link from 'next/link';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { Facts } from '@/app/console/(desk)/facts';
import { Panel } from '@/app/console/(desk)/panel';
import { word } from '@/app/console/(desk)/query';
import { Copyable } from '@/app/console/(desk)/settings/forms/copyable';
import { Intro } from '@/app/console/(desk)/settings/parts';
import styles from '@/app/console/(desk)/settings/settings.module.css';
import { StatusBadge } from '@/app/console/(desk)/status-badge';
import { requirePermission } from '@/app/console/access';
import { titled } from '@/app/console/title';
import { checkoutUrl } from '@/lib/contract/present';
import { formatTime, isolateLtr } from '@/lib/i18n/format';
import { merchantName } from '@/lib/i18n/merchant-name';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { settingsTranslator } from '@/lib/i18n/messages/settings';
import { reload } from '@/lib/payments/change';
import { engine } from '@/lib/payments/engine';
import { database } from '@/lib/store/database';
import { readMerchantProfile } from '@/lib/store/merchants';
import button from '@/lib/ui/button.module.css';
import { Money } from '@/lib/ui/money';
import { Reference } from '@/lib/ui/reference';

export const generateMetadata = titled(settingsTranslator, 'links.one');

export default async function LinkPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  await requirePermission('payments.link', `/console/links/${id}`);
  // Only a link's address is shown here. That of any other payment is between the shop and its customer.
  const link =
    (word(id) && (await database().prisma.paymentLink.findUnique({ where: { paymentId: id } }))) || notFound();
  const payment = await reload(engine(), id);
  const merchant = await readMerchantProfile(database(), payment.merchantId);
  const locale = await chosenLocale();
  const t = settingsTranslator(locale);
  const { amount, currency, status } = payment;
  const values = {
    status: <StatusBadge status={status}>{consoleTranslator(locale)(`status.${status}`)}</StatusBadge>,
    amount: <Money amount={amount} currency={currency} locale={locale} />,
    description: payment.description,
    merchant: merchantName(merchant, locale),
    reference: <Reference value={payment.reference} />,
    order: payment.orderId,
    expires: status === 'open' && formatTime(payment.expiresAt, 'dateTime', locale, merchant.timeZone),
  };
  return (
    <>
      <Intro title={t('links.one')} about={t('links.madeBy', { operator: isolateLtr(link.createdBy) })}>
        <Link className={button.secondary} href="/console/links" prefetch={false}>
          {t('links.another')}
        </Link>
        <Link className={button.primary} href={`/console/payments/${id}`} prefetch={false}>
          {t('links.payment')}
        </Link>
      </Intro>
      <Panel title={t('links.address')}>
        <div className={styles.body}>
          <p>{t(status === 'open' ? 'links.send' : 'links.showsStatus')}</p>
          <Copyable value={checkoutUrl(payment, engine().publicUrl)} what={t('links.address')} locale={locale} />
        </div>
        <div className={styles.body}>
          <Facts values={values} locale={locale} />
        </div>
      </Panel>
    </>
  );
}
