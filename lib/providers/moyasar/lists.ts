import { z } from 'zod';
import type { Movement } from '@/lib/domain/ledger';
import { SECOND_MS } from '@/lib/domain/limits';
import { after } from '@/lib/domain/schedule';
import type { ListedCharge, Page, Period, ProviderPage } from '@/lib/providers/port';
import type { Client } from './client';
import { type MoyasarPayment, movementsOf, paymentSchema } from './payment';

export const metaSchema = z.object({ next_page: z.int().nullable() });
const paymentsSchema = z.object({ payments: z.array(paymentSchema), meta: metaSchema });

/** Lists are newest first, so each arrival pushes an item that we have seen onto the next page. */
export interface Place {
  page: number;
  /** The ids on the page before. */
  seen: string[];
}

export const FIRST_PLACE: Place = { page: 1, seen: [] };

export function turnPage<Item extends { id: string }>(
  { seen }: Place,
  items: Item[],
  { next_page }: z.infer<typeof metaSchema>,
): { fresh: Item[]; next: Place | null } {
  return {
    fresh: items.filter(({ id }) => !seen.includes(id)),
    next: next_page === null ? null : { page: next_page, seen: items.map(({ id }) => id) },
  };
}

/** Moyasar's bounds are exclusive and may be read to the second, so we ask for a little more and trim it here. */
export function queryFor({ from, to }: Period, since: 'created' | 'updated', { page }: Place): URLSearchParams {
  return new URLSearchParams({
    [`${since}[gt]`]: after(from, -SECOND_MS).toISOString(),
    'created[lt]': after(to, SECOND_MS).toISOString(),
    page: String(page),
  });
}

export function isWithin({ from, to }: Period, at: Date): boolean {
  return at >= from && at < to;
}

async function listPayments(
  client: Client,
  period: Period,
  since: 'created' | 'updated',
  cursor: string | null,
  signal: AbortSignal,
): Promise<Page<MoyasarPayment>> {
  const place: Place = cursor ? JSON.parse(cursor) : FIRST_PLACE;
  const { payments, meta } = await client.read(`/payments?${queryFor(period, since, place)}`, paymentsSchema, signal);
  const { fresh, next } = turnPage(place, payments, meta);
  return { items: fresh, cursor: next && JSON.stringify(next) };
}

export async function listCharges(
  client: Client,
  period: Period,
  cursor: string | null,
  signal: AbortSignal,
): Promise<Page<ListedCharge>> {
  const page = await listPayments(client, period, 'created', cursor, signal);
  const items = page.items.map(
    ({ id, amount, currency, metadata, callback_url }): ListedCharge => ({
      chargeProviderId: id,
      reference: typeof metadata?.reference === 'string' ? metadata.reference : undefined,
      // Customers return to an address that ends with it.
      operationId: callback_url?.split('/').at(-1),
      amount,
      currency,
      capture: metadata?.capture === 'manual' ? 'manual' : 'automatic',
    }),
  );
  return { ...page, items };
}

/** A payment of any age may have been refunded in the period. No payment ever leaves this list, so none is skipped. */
export async function listMovements(
  client: Client,
  period: Period,
  cursor: string | null,
  signal: AbortSignal,
): Promise<ProviderPage<Movement>> {
  const page = await listPayments(client, period, 'updated', cursor, signal);
  // Only the id names a charge: anyone with the publishable key can make a payment with our reference in its metadata.
  const items = page.items
    .flatMap((payment) => movementsOf(payment).map((movement) => ({ ...movement, chargeProviderId: payment.id })))
    .filter(({ at }) => isWithin(period, at))
    .sort((a, b) => a.at.getTime() - b.at.getTime());
  return { ...page, items };
}
