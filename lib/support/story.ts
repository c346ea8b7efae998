import { timelineQuery } from '@/lib/contract/requests';
import type { NoticeKind } from '@/lib/domain/announcement';
import type { Payment } from '@/lib/domain/payment';
import { type CheckoutPage, loadCheckoutPage } from '@/lib/payments/checkout-page';
import type { Engine } from '@/lib/payments/engine';
import type { Database } from '@/lib/store/database';
import type { LedgerTransfer } from '@/lib/store/generated/client';
import { readTimeline, type StoredEvent } from '@/lib/store/timeline';
import { type Acknowledgement, acknowledgementOf } from './acknowledgement';
import { latestTrueNotice } from './assistance';
import { listNotes, type Note } from './notes';
import { listSummaries, type PaymentSummary } from './payment-summaries';

const EVENTS_PER_PAGE = 50;
const MAX_ORDER_MATES = 20;
const PAYMENT_ID = /^pay_\w+$/;

/** Everything that the console shows of one payment. It holds the token: never hand it whole to the browser. */
export interface Story extends CheckoutPage {
  timeline: { events: StoredEvent[]; nextCursor: string | null; isFirstPage: boolean };
  transfers: LedgerTransfer[];
  /** As `storyVersion` gives it. */
  version: number;
  shop: Acknowledgement;
  /** The other payments of its order, newest first. */
  orderMates: PaymentSummary[];
  notes: Note[];
  /** What a resend would tell the customer. */
  resendable: NoticeKind | null;
  singleRefund: boolean;
}

async function findPayment({ prisma }: Database, id: string): Promise<{ token: string; version: number } | null> {
  if (!PAYMENT_ID.test(id)) return null;
  return prisma.payment.findUnique({ where: { id }, select: { token: true, version: true } });
}

export async function loadPaymentById({ store }: Engine, id: string): Promise<Payment | null> {
  return PAYMENT_ID.test(id) ? store.loadPayment({ id }) : null;
}

/** Grows with each change, and with each line of the timeline that moves no version, such as a delivery. */
export async function storyVersion(database: Database, id: string): Promise<number | null> {
  const found = await findPayment(database, id);
  if (!found) return null;
  const last = await database.prisma.event.findFirst({
    where: { paymentId: id },
    orderBy: { id: 'desc' },
    select: { id: true },
  });
  return found.version + Number(last?.id ?? 0);
}

async function orderMatesOf(database: Database, { id, merchantId, orderId }: Payment): Promise<PaymentSummary[]> {
  return orderId ? listSummaries(database, { merchantId, orderId, id: { not: id } }, MAX_ORDER_MATES) : [];
}

/** A cursor that is not one shows the timeline from its start. */
export async function loadStory(engine: Engine, id: string, cursor: unknown): Promise<Story | null> {
  const { database } = engine;
  // Read first, so that whatever happens while the rest is read makes the page out of date.
  const [version, found] = await Promise.all([storyVersion(database, id), findPayment(database, id)]);
  // The customer's page is loaded as the customer loads it, so that the two cannot disagree.
  const page = found && (await loadCheckoutPage(engine, found.token));
  if (!page || version === null) return null;
  const { payment } = page;
  const after = timelineQuery.safeParse({ cursor }).data?.cursor;
  const [timeline, transfers, shop, orderMates, notes, notice, { traits }] = await Promise.all([
    readTimeline(database, id, { after, limit: EVENTS_PER_PAGE }),
    database.prisma.ledgerTransfer.findMany({ where: { paymentId: id }, orderBy: { recordedAt: 'asc' } }),
    acknowledgementOf(engine, payment),
    orderMatesOf(database, payment),
    listNotes(database, { paymentId: id }),
    payment.customerEmail ? latestTrueNotice(engine, payment) : null,
    engine.accounts.get(payment.providerAccountId),
  ]);
  return {
    ...page,
    version,
    timeline: { ...timeline, isFirstPage: !after },
    transfers,
    shop,
    orderMates,
    notes,
    resendable: notice?.notice ?? null,
    singleRefund: traits.singleRefund,
  };
}
