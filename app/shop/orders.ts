import { hash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Payment } from '@/lib/client';
import type { Locale } from '@/lib/domain/locale';
import { settings } from '@/lib/platform/settings';
import { type Cart, type CartProblem, MAX_QUANTITY, priceCart, SHOP_CURRENCIES } from './catalog';
import { keepEndpoint } from './endpoint';
import { createPayment, findPayment } from './marra';
import { reserveStock } from './stock';

const ORDER_ID_DIGITS = 16;
const ORDER_ID = /^bunn-[0-9a-f]+$/;

const quantity = z.coerce.number().pipe(z.int().min(0).max(MAX_QUANTITY));

const cartFields = z.object({
  visit: z.uuid(),
  currency: z.enum(SHOP_CURRENCIES),
  khawlani: quantity,
  dallah: quantity,
  finjan: quantity,
});

export function newCart(): Cart {
  return { visit: randomUUID(), currency: 'SAR', khawlani: 1, dallah: 0, finjan: 0 };
}

/** From a form's fields or an address's parameters. */
export function readCart(fields: unknown): Cart | undefined {
  return cartFields.safeParse(fields).data;
}

/** Derived from all that the request is made of, so the same cart sent twice is the same order, with the same key. */
function orderIdOf(cart: Cart, locale: Locale): string {
  return `bunn-${hash('sha256', JSON.stringify([cart, locale])).slice(0, ORDER_ID_DIGITS)}`;
}

function cartQuery({ visit: _visit, ...choices }: Cart): URLSearchParams {
  return new URLSearchParams(Object.entries(choices).map(([name, value]) => [name, String(value)]));
}

/** Safe to repeat. */
export async function placeOrder(cart: Cart, locale: Locale): Promise<Payment | CartProblem> {
  const orderId = orderIdOf(cart, locale);
  if (!(await keepEndpoint())) return 'unreachable';
  if (!reserveStock(orderId, cart)) return 'short';
  // The stock stays reserved if this gets no answer, because the payment may exist.
  return createPayment(`pay-${orderId}`, {
    order_id: orderId,
    ...priceCart(cart, locale),
    locale,
    return_url: `${settings().publicUrl}/shop/orders/${orderId}`,
    // The same cart as a new visit, because this order's key would only find the canceled payment again.
    cancel_url: `${settings().publicUrl}/shop?${cartQuery(cart)}`,
  });
}

/** Only the API is believed. That the customer came back to this address proves nothing. */
export async function paymentOfOrder(orderId: string): Promise<Payment | 'missing' | 'unreachable'> {
  return ORDER_ID.test(orderId) ? findPayment(orderId) : 'missing';
}
