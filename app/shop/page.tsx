import { after } from 'next/server';
import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { CartForm } from './cart-form';
import { CART_PROBLEMS } from './catalog';
import { keepEndpoint } from './endpoint';
import { Guide } from './guide';
import { requireApiKey } from './marra';
import { newCart, readCart } from './orders';
import { availableStock } from './stock';

export default async function ShopPage(props: { searchParams: Promise<Record<string, unknown>> }): Promise<ReactNode> {
  const query = await props.searchParams;
  const locale = await chosenLocale();
  requireApiKey();
  after(keepEndpoint);
  const problem = CART_PROBLEMS.find((known) => known === query.problem);
  const fresh = newCart();
  return (
    <CartForm
      initial={readCart({ ...fresh, ...query }) ?? fresh}
      stock={availableStock()}
      problem={problem}
      locale={locale}
    >
      <Guide locale={locale} />
    </CartForm>
  );
}
