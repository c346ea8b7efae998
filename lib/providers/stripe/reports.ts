import { z } from 'zod';
import type { Movement } from '@/lib/domain/ledger';
import type { Dispute, Outcome } from '@/lib/domain/outcome';
import type { SettlementLine } from '@/lib/domain/settlement';
import type { ListedCharge, Page, Period, ProviderPage, SettlementPage } from '@/lib/providers/port';
import { isMissing, outcomeOf, required, type Session } from './client';
import { tookMoney } from './intents';
import { disputeOf, MOVEMENT_KINDS, movementOf, movementsOfEntry, movementsOfRefund, type Source } from './movements';
import {
  chargeSchema,
  disputeSchema,
  entrySchema,
  hintsOf,
  id,
  intentSchema,
  listOf,
  namesOf,
  refundSchema,
} from './objects';
import { refundsOf } from './refunds';

/** With its charge expanded an item is about 6 kB, and a page must fit the transport's limit on a reply. */
const ITEMS_PER_PAGE = 50;
const READ_OBJECTS = ['charge', 'refund', 'dispute'];

/** A payout, a top-up and so on. One of those that we read must not pass for these by being unreadable. */
const otherSource = z
  .object({ id, object: z.string().refine((name) => !READ_OBJECTS.includes(name)) })
  .transform((source) => ({ id: source.id, object: 'other' as const }));

const lineSchema = entrySchema.extend({
  source: z.union([chargeSchema, refundSchema, disputeSchema, otherSource, id.nullable().transform(() => null)]),
});

type Line = z.infer<typeof lineSchema>;

export async function inspect(session: Session, intentId: string | null): Promise<Outcome> {
  if (!intentId) return { kind: 'absent' };
  const intent = await session.ask(intentSchema, (api) =>
    api.paymentIntents.retrieve(intentId, { expand: ['latest_charge.balance_transaction'] }),
  );
  if (intent.kind !== 'value') return isMissing(intent) ? { kind: 'absent' } : outcomeOf(intent);
  if (intent.value.id !== intentId) return { kind: 'unknown', reason: 'reply_about_another_operation' };
  const charge = intent.value.latest_charge;
  if (!tookMoney(charge)) return { kind: 'activity', movements: [], disputes: [] };

  const [refunds, disputes] = await Promise.all([
    refundsOf(session, intentId),
    session.ask(listOf(disputeSchema), (api) => api.disputes.list({ payment_intent: intentId, limit: ITEMS_PER_PAGE })),
  ]);
  if (refunds.kind !== 'value') return outcomeOf(refunds);
  if (disputes.kind !== 'value') return outcomeOf(disputes);
  const opened = disputes.value.data.toReversed();
  const movements = [
    movementOf('charge', charge, charge.balance_transaction ?? charge),
    ...refunds.value.toReversed().flatMap(movementsOfRefund),
    ...opened.flatMap((dispute) => dispute.balance_transactions.flatMap((entry) => movementsOfEntry(entry, dispute))),
  ].sort((one, other) => one.at.getTime() - other.at.getTime());
  return { kind: 'activity', movements, disputes: opened.map(disputeOf) };
}

function pageParameters({ from, to }: Period, cursor: string | null): object {
  const seconds = (time: Date): number => Math.ceil(time.getTime() / 1_000);
  const created = { gte: seconds(from), lt: seconds(to) };
  return { created, limit: ITEMS_PER_PAGE, starting_after: cursor ?? undefined };
}

/** Stripe lists the newest first. Each page is turned round, and the next page is older. */
function pageOf<Item extends { id: string }>(list: { data: Item[]; has_more: boolean }): Page<Item> {
  return { items: list.data.toReversed(), cursor: (list.has_more && list.data.at(-1)?.id) || null };
}

async function listLines(session: Session, period: Period, cursor: string | null): Promise<Page<Line>> {
  const reply = await session.ask(listOf(lineSchema), (api) =>
    api.balanceTransactions.list({ ...pageParameters(period, cursor), expand: ['data.source'] }),
  );
  return pageOf(required(reply, 'its balance transactions'));
}

function sourceOf({ source }: Line): Source | null {
  return source?.object === 'other' ? null : source;
}

export async function listMovements(
  session: Session,
  period: Period,
  cursor: string | null,
): Promise<ProviderPage<Movement>> {
  const page = await listLines(session, period, cursor);
  const items = page.items.flatMap((line) => {
    const source = sourceOf(line);
    return source ? movementsOfEntry(line, source).map((movement) => ({ ...movement, ...hintsOf(source) })) : [];
  });
  return { ...page, items };
}

export async function listCharges(
  session: Session,
  period: Period,
  cursor: string | null,
): Promise<Page<ListedCharge>> {
  const schema = intentSchema.omit({ latest_charge: true }).extend({ capture_method: z.string() });
  const reply = await session.ask(listOf(schema), (api) => api.paymentIntents.list(pageParameters(period, cursor)));
  const page = pageOf(required(reply, 'its PaymentIntents'));
  const items = page.items.map(({ id, metadata, amount, currency, capture_method }): ListedCharge => {
    return {
      ...namesOf(id, metadata),
      amount,
      currency,
      capture: capture_method === 'manual' ? 'manual' : 'automatic',
    };
  });
  return { ...page, items };
}

export async function listDisputes(
  session: Session,
  period: Period,
  cursor: string | null,
): Promise<ProviderPage<Dispute>> {
  const reply = await session.ask(listOf(disputeSchema), (api) => api.disputes.list(pageParameters(period, cursor)));
  const page = pageOf(required(reply, 'its disputes'));
  return { ...page, items: page.items.map((dispute) => ({ ...disputeOf(dispute), ...hintsOf(dispute) })) };
}

export async function listSettlements(
  session: Session,
  period: Period,
  cursor: string | null,
): Promise<SettlementPage> {
  const page = await listLines(session, period, cursor);
  return { ...page, items: page.items.map(settlementLineOf) };
}

function settlementLineOf(line: Line): SettlementLine {
  const { reporting_category: category, amount, currency } = line;
  const vat = line.fee_details.filter(({ type }) => type === 'tax').reduce((sum, tax) => sum + tax.amount, 0);
  const fee = line.fee - vat;
  const names = { id: line.id, category, providerId: null, chargeProviderId: null };
  const base = { ...names, amount, fee, vat, currency, at: line.created };
  // What Stripe bills apart from any payment is the line's amount.
  if (category === 'fee') return { ...base, kind: 'fee', amount: 0, fee: fee - amount };
  if (category === 'tax') return { ...base, kind: 'fee', amount: 0, vat: vat - amount };
  if (category === 'payout' || category === 'payout_reversal') {
    return { ...base, kind: 'payout', providerId: line.source?.id ?? null };
  }

  const kind = MOVEMENT_KINDS.get(category);
  const source = sourceOf(line);
  if (!kind || !source) return { ...base, kind: 'other' };
  if (amount === 0) return { ...base, kind: 'fee' };
  const moved = movementOf(kind, source, line);
  const presented =
    moved.currency === currency ? {} : { presented: { amount: moved.amount, currency: moved.currency } };
  return {
    ...base,
    kind,
    providerId: moved.providerId,
    chargeProviderId: hintsOf(source).chargeProviderId,
    ...presented,
  };
}
