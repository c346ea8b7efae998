'use client';

import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { shopTranslator } from '@/lib/i18n/messages/shop';
import button from '@/lib/ui/button.module.css';
import { Money } from '@/lib/ui/money';
import { ProductArt } from './art';
import styles from './cart.module.css';
import {
  type Cart,
  type CartProblem,
  isEmpty,
  MAX_QUANTITY,
  PRICES,
  PRODUCTS,
  type Product,
  priceCart,
  type Quantities,
  SHOP_CURRENCIES,
} from './catalog';
import { Receipt } from './receipt';

interface PartProps {
  cart: Cart;
  change(changes: Partial<Cart>): void;
  locale: Locale;
}

function CurrencyChoice({ cart, change, locale }: PartProps): ReactNode {
  return (
    <fieldset className={styles.currencies}>
      <legend className="visually-hidden">{shopTranslator(locale)('currency')}</legend>
      {SHOP_CURRENCIES.map((currency) => (
        <label key={currency}>
          <input
            type="radio"
            name="currency"
            value={currency}
            checked={currency === cart.currency}
            onChange={() => change({ currency })}
          />
          {currency}
        </label>
      ))}
    </fieldset>
  );
}

function ProductCard({
  product,
  left,
  isLive,
  cart,
  change,
  locale,
}: PartProps & { product: Product; left: number; isLive: boolean }): ReactNode {
  const t = shopTranslator(locale);
  const name = t(`product.${product}.name`);
  const step = (action: 'add' | 'remove', sign: string, quantity: number): ReactNode => {
    const isAllowed = isLive && (action === 'add' ? quantity <= Math.min(MAX_QUANTITY, left) : quantity >= 0);
    return (
      <button
        type="button"
        aria-label={t(`cart.${action}`, { product: name })}
        aria-disabled={!isAllowed}
        onClick={() => isAllowed && change({ [product]: quantity })}
      >
        {sign}
      </button>
    );
  };
  return (
    <li className={styles.product}>
      <ProductArt product={product} />
      <div className={styles.about}>
        <h2>{name}</h2>
        <p>{t(`product.${product}.note`)}</p>
        <p>{left > 0 ? t('cart.inStock', { count: String(left) }) : t('cart.soldOut')}</p>
        <div className={styles.buy}>
          <Money amount={PRICES[product][cart.currency]} currency={cart.currency} locale={locale} />
          <div className={styles.stepper}>
            {step('remove', '−', cart[product] - 1)}
            <output aria-label={t('cart.quantity', { product: name })}>{cart[product]}</output>
            {step('add', '+', cart[product] + 1)}
            <input type="hidden" name={product} value={cart[product]} />
          </div>
        </div>
      </div>
    </li>
  );
}

interface Props {
  initial: Cart;
  stock: Quantities;
  problem?: CartProblem;
  locale: Locale;
  children: ReactNode;
}

/** Nothing here guards against a double click. The order's idempotency key does. */
export function CartForm({ initial, stock, problem, locale, children }: Props): ReactNode {
  const t = shopTranslator(locale);
  const [cart, setCart] = useState(initial);
  const [isLive, setLive] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  // A currency that was chosen before the scripts started is the one that the form sends, so the prices must follow it.
  useEffect(() => {
    const chosen = form.current && new FormData(form.current).get('currency');
    setCart((shown) => ({ ...shown, currency: SHOP_CURRENCIES.find((known) => known === chosen) ?? shown.currency }));
    setLive(true);
  }, []);
  const part = { cart, locale, change: (changes: Partial<Cart>) => setCart({ ...cart, ...changes }) };
  return (
    <form ref={form} className={styles.form} method="post" action="/shop/checkout" autoComplete="off">
      <input type="hidden" name="visit" value={cart.visit} />
      <div className={styles.top}>
        <h1>{t('headline')}</h1>
        <CurrencyChoice {...part} />
      </div>
      <ul className={styles.products}>
        {PRODUCTS.map((product) => (
          <ProductCard key={product} product={product} left={stock[product]} isLive={isLive} {...part} />
        ))}
      </ul>
      <section className={styles.order} aria-labelledby="order">
        <h2 id="order">{t('cart.title')}</h2>
        {isEmpty(cart) ? <p>{t('cart.empty')}</p> : <Receipt order={priceCart(cart, locale)} locale={locale} />}
        {problem && (
          <p className={styles.problem} role="alert">
            {t(`cart.${problem}`)}
          </p>
        )}
        <button className={button.primary} type="submit" disabled={isEmpty(cart)}>
          {t('cart.checkout')}
        </button>
      </section>
      {children}
    </form>
  );
}
