import { DAY_MS, HOUR_MS } from '@/lib/domain/limits';
import { PRODUCTS, type Quantities } from './catalog';
import { readState, type SavedOrder, saveState } from './state';

/** Of each product. */
export const SHELF = 50;

/** A demo must not run out for good: what is sold is restocked, and a reservation that nothing ever ends lapses. */
const OFF_SHELF_MS: Record<SavedOrder['stage'], number> = { reserved: DAY_MS, fulfilled: HOUR_MS, released: 0 };
/** Longer than a webhook is retried. */
const KEEP_ORDERS_MS = 7 * DAY_MS;

function ordersYoungerThan(limitMs: (order: SavedOrder) => number): [string, SavedOrder][] {
  return Object.entries(readState().orders).filter(([, order]) => Date.now() - order.sinceMs < limitMs(order));
}

function perProduct(count: (product: keyof Quantities) => number): Quantities {
  return Object.fromEntries(PRODUCTS.map((product) => [product, count(product)])) as Quantities;
}

function save(orderId: string, quantities: Quantities, stage: SavedOrder['stage']): void {
  const kept = Object.fromEntries(ordersYoungerThan(() => KEEP_ORDERS_MS));
  saveState({ orders: { ...kept, [orderId]: { quantities, stage, sinceMs: Date.now() } } });
}

export function availableStock(): Quantities {
  const taken = ordersYoungerThan(({ stage }) => OFF_SHELF_MS[stage]);
  return perProduct((product) =>
    Math.max(0, SHELF - taken.reduce((sum, [, { quantities }]) => sum + quantities[product], 0)),
  );
}

/** False if there is not enough. An order that is placed again reserves nothing more. */
export function reserveStock(orderId: string, wanted: Quantities): boolean {
  if (Object.hasOwn(readState().orders, orderId)) return true;
  const available = availableStock();
  if (PRODUCTS.some((product) => wanted[product] > available[product])) return false;
  save(
    orderId,
    perProduct((product) => wanted[product]),
    'reserved',
  );
  return true;
}

/** Only a reserved order moves, so a webhook that is repeated, or is about another system's order, does nothing. */
export function endReservation(orderId: string, stage: 'fulfilled' | 'released'): void {
  const order = readState().orders[orderId];
  if (order?.stage === 'reserved') save(orderId, order.quantities, stage);
}
