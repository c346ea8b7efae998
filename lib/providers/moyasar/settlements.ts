import { z } from 'zod';
import type { SettlementKind, SettlementLine } from '@/lib/domain/settlement';
import type { Period, SettlementPage } from '@/lib/providers/port';
import type { Client } from './client';
import { FIRST_PLACE, isWithin, metaSchema, type Place, queryFor, turnPage } from './lists';
import { refundIdOf, reversalIdOf, time } from './payment';
import { KINDS } from './settlement-file';

const currency = z.string().toUpperCase();
const settlementSchema = z.object({ id: z.string().min(1), currency, amount: z.int(), created_at: time });
const settlementsSchema = z.object({ settlements: z.array(settlementSchema), meta: metaSchema });

const lineSchema = z.object({
  payment_id: z.string().nullish(),
  type: z.string(),
  currency,
  /** Net, and signed. */
  amount: z.int(),
  /** With its VAT. */
  fee: z.int(),
  tax: z.int(),
  transacted_at: time,
});
const linesSchema = z.object({ lines: z.array(lineSchema), meta: metaSchema });

const MOVEMENT_IDS: Partial<Record<SettlementKind, (paymentId: string) => string>> = {
  charge: (paymentId) => paymentId,
  refund: refundIdOf,
  reversal: reversalIdOf,
};

interface Cursor {
  /** Settlements whose lines are still to be read, and the page of the first one's. */
  waiting: string[];
  page: number;
  /** In the list of settlements. */
  next: Place | null;
}

function lineOf(line: z.infer<typeof lineSchema>): SettlementLine {
  const kind = KINDS.get(line.type) ?? 'other';
  const paymentId = line.payment_id || null;
  // The net is what changed the balance, so the rest is worked out from it.
  const cost = kind === 'fee' ? -line.amount : line.fee;
  return {
    id: null,
    kind,
    category: line.type,
    providerId: paymentId && (MOVEMENT_IDS[kind]?.(paymentId) ?? null),
    chargeProviderId: paymentId,
    amount: line.amount + cost,
    fee: cost - line.tax,
    vat: line.tax,
    currency: line.currency,
    at: line.transacted_at,
  };
}

function payoutOf({ id, amount, currency, created_at }: z.infer<typeof settlementSchema>): SettlementLine {
  const named = { id, kind: 'payout', category: 'settlement', providerId: id, chargeProviderId: null } as const;
  return { ...named, amount: -amount, fee: 0, vat: 0, currency, at: created_at };
}

function pageOf(items: SettlementLine[], cursor: Cursor): SettlementPage {
  return { items, cursor: cursor.waiting.length > 0 || cursor.next ? JSON.stringify(cursor) : null };
}

/** One request a page: a page of settlements gives their payouts, and the pages after it give their lines. */
export async function listSettlements(
  client: Client,
  period: Period,
  cursor: string | null,
  signal: AbortSignal,
): Promise<SettlementPage> {
  const { waiting, page, next }: Cursor = cursor ? JSON.parse(cursor) : { waiting: [], page: 1, next: FIRST_PLACE };
  const [current, ...later] = waiting;
  if (current) {
    const path = `/settlements/${encodeURIComponent(current)}/lines?page=${page}`;
    const { lines, meta } = await client.read(path, linesSchema, signal);
    return pageOf(lines.map(lineOf), { waiting: meta.next_page ? waiting : later, page: meta.next_page ?? 1, next });
  }

  const place = next ?? FIRST_PLACE;
  const list = await client.read(`/settlements?${queryFor(period, 'created', place)}`, settlementsSchema, signal);
  const turned = turnPage(place, list.settlements, list.meta);
  const settlements = turned.fresh.filter(({ created_at }) => isWithin(period, created_at));
  return pageOf(settlements.map(payoutOf), { waiting: settlements.map(({ id }) => id), page: 1, next: turned.next });
}
