import type { Locale } from '@/lib/domain/locale';
import type { Currency } from '@/lib/domain/money';
import { shopTranslator } from '@/lib/i18n/messages/shop';

/** With two, three and no decimal places. */
export const SHOP_CURRENCIES = ['SAR', 'KWD', 'JPY', 'USD'] as const satisfies Currency[];

type ShopCurrency = (typeof SHOP_CURRENCIES)[number];

export const PRODUCTS = ['khawlani', 'dallah', 'finjan'] as const;

export type Product = (typeof PRODUCTS)[number];

export type Quantities = Record<Product, number>;

export const MAX_QUANTITY = 9;

/** In minor units. The browser sends only quantities, so it cannot name its own price. */
export const PRICES: Record<Product, Record<ShopCurrency, number>> = {
  khawlani: { SAR: 8_650, KWD: 7_125, JPY: 3_400, USD: 2_300 },
  dallah: { SAR: 24_900, KWD: 20_450, JPY: 9_800, USD: 6_650 },
  finjan: { SAR: 5_400, KWD: 4_375, JPY: 2_100, USD: 1_450 },
};

export interface Cart extends Quantities {
  /** Random for each visit to the shop's page. It tells a new purchase from a repeat of this one. */
  visit: string;
  currency: ShopCurrency;
}

/** Why a cart came back from Check out. */
export const CART_PROBLEMS = ['unreachable', 'short'] as const;

export type CartProblem = (typeof CART_PROBLEMS)[number];

export interface Order {
  items: { name: string; quantity: number; unit_amount: number }[];
  amount: number;
  currency: Currency;
}

export function priceCart(cart: Cart, locale: Locale): Order {
  const t = shopTranslator(locale);
  const { currency } = cart;
  const items = PRODUCTS.filter((product) => cart[product] > 0).map((product) => ({
    name: t(`product.${product}.name`),
    quantity: cart[product],
    unit_amount: PRICES[product][currency],
  }));
  return { items, amount: items.reduce((sum, item) => sum + item.quantity * item.unit_amount, 0), currency };
}

export function isEmpty(cart: Cart): boolean {
  return PRODUCTS.every((product) => cart[product] === 0);
}
