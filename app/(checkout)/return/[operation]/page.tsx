import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { BrandStyle } from '@/app/(checkout)/brand-style';
import { pageLocale, type Query } from '@/app/(checkout)/page-locale';
import { Returned } from '@/lib/checkout/view/returned';
import { compileMessages } from '@/lib/i18n/compile';
import { checkoutMessages } from '@/lib/i18n/messages/checkout';
import { returnFromProvider } from '@/lib/payments/checkout-page';
import { engine } from '@/lib/payments/engine';
import { Document } from '@/lib/ui/document';
import { statusOnly } from './status-only';

interface Props {
  params: Promise<{ operation: string }>;
  searchParams: Promise<Query>;
}

export default async function ReturnPage({ params, searchParams }: Props): Promise<ReactNode> {
  const [{ operation }, query] = await Promise.all([params, searchParams]);
  const { payment, checkout, merchant } = (await returnFromProvider(engine(), operation)) ?? notFound();
  const locale = await pageLocale(query, payment.locale);
  return (
    <Document locale={locale}>
      <BrandStyle color={merchant.brandColor} selector=":root" />
      <Returned
        operationId={operation}
        reference={checkout.reference}
        first={statusOnly(checkout)}
        links={{ returnUrl: payment.returnUrl, cancelUrl: payment.cancelUrl }}
        locale={locale}
        messages={compileMessages(checkoutMessages(locale))}
      />
    </Document>
  );
}
