import { notFound, redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { BrandStyle } from '@/app/(checkout)/brand-style';
import { detailsOf, startOf, wordingOf } from '@/app/(checkout)/checkout-props';
import type { Query } from '@/app/(checkout)/page-locale';
import { shopTranslator } from '@/lib/i18n/messages/shop';
import { loadCheckoutPage } from '@/lib/payments/checkout-page';
import { engine } from '@/lib/payments/engine';
import { LAB_FAULTS } from '../faults';
import styles from '../lab.module.css';
import { observe } from '../observe';
import { RunView } from '../run-view';
import { requireRun } from '../runs';
import { Story } from '../story';

interface Props {
  params: Promise<{ token: string }>;
  searchParams: Promise<Query>;
}

export default async function RunPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { fault, payment } = await requireRun(params);
  const locale = await chosenLocale();
  const t = shopTranslator(locale);
  const page = (await loadCheckoutPage(engine(), payment.token)) ?? notFound();
  const first = (await observe(payment, locale)) ?? redirect('/shop/lab?problem=unreachable');
  // Without the email box, Pay is in sight sooner, and a long wait comes to offer the result by email.
  const details = { ...detailsOf(page), cardForm: { capture: payment.capture, asksForEmail: false } };
  const checkout = { start: startOf(page, await searchParams), details, wording: wordingOf(page, locale) };
  return (
    <>
      <BrandStyle color={page.merchant.brandColor} selector="main .marra-theme" />
      <div className={styles.top}>
        <h1>{t('lab.title')}</h1>
        <form className={styles.choices} method="post" action="/shop/lab/start" aria-label={t('lab.choose')}>
          {LAB_FAULTS.map((other) => (
            <button key={other} type="submit" name="fault" value={other} aria-current={other === fault}>
              {t(`lab.fault.${other}.name`)}
            </button>
          ))}
        </form>
      </div>
      <Story fault={fault} parts={['happens', 'naive', 'marra']} t={t} />
      <RunView fault={fault} first={first} checkout={checkout} />
    </>
  );
}
