import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { BrandStyle } from '@/app/(checkout)/brand-style';
import { detailsOf, startOf, wordingOf } from '@/app/(checkout)/checkout-props';
import { pageLocale, type Query } from '@/app/(checkout)/page-locale';
import { PaymentPage } from '@/lib/checkout/view/payment-page';
import { loadCheckoutPage } from '@/lib/payments/checkout-page';
import { engine } from '@/lib/payments/engine';
import { Document } from '@/lib/ui/document';

interface Props {
  params: Promise<{ token: string }>;
  searchParams: Promise<Query>;
}

export default async function PayPage({ params, searchParams }: Props): Promise<ReactNode> {
  const [{ token }, query] = await Promise.all([params, searchParams]);
  const page = (await loadCheckoutPage(engine(), token)) ?? notFound();
  const locale = await pageLocale(query, page.payment.locale);
  return (
    <Document locale={locale} steady>
      <BrandStyle color={page.merchant.brandColor} selector=":root" />
      <PaymentPage
        start={startOf(page, query)}
        details={detailsOf(page)}
        firstLocale={locale}
        wordings={{ en: wordingOf(page, 'en'), ar: wordingOf(page, 'ar') }}
      />
    </Document>
  );
}
