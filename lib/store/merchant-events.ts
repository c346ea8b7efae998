import { type EventSnapshot, presentSnapshot } from '@/lib/contract/events';
import type { AnnouncementType, NoticeKind } from '@/lib/domain/announcement';
import type { Changes } from '@/lib/domain/decision';
import type { Database } from './database';
import { inTurn } from './lock';
import { reviver, rowAsJson } from './rows';
import { sharedQuery } from './shared-query';
import { MERCHANT_EVENTS } from './tables';

export interface MerchantEvent {
  id: string;
  merchantId: string;
  paymentId: string;
  type: AnnouncementType;
  notice: NoticeKind | null;
  operationId: string | null;
  data: EventSnapshot;
  createdAt: Date;
}

export function merchantEventsOf({ payment, announcements }: Changes): MerchantEvent[] {
  // Only a change is announced, and a change always has its payment.
  if (!payment) return [];
  return announcements.map((announcement) => ({
    id: announcement.id,
    merchantId: payment.merchantId,
    paymentId: payment.id,
    type: announcement.type,
    notice: announcement.notice,
    operationId: announcement.operationId,
    data: presentSnapshot(payment, announcement),
    createdAt: payment.updatedAt,
  }));
}

const omit = { sequence: true, position: true } as const;

const READ = `
  SELECT n, ${rowAsJson(MERCHANT_EVENTS)} AS event
  FROM unnest($1::text[]) WITH ORDINALITY AS asked (id, n) JOIN merchant_events USING (id)`;
const revive = reviver(MERCHANT_EVENTS);

export function merchantEventReader(database: Database): (id: string) => Promise<MerchantEvent> {
  const read = sharedQuery<{ event: MerchantEvent }>(database, READ);
  return async (id) => {
    const found = await read([id]);
    if (!found) throw new Error(`There is no event ${id}`);
    revive(found.event);
    return found.event;
  };
}

/** More than any page, so that a short page means that the reader has caught up. */
const PLACE_BATCH = 500;

/**
 * Gives the next positions to committed events that have none. An event that commits late is placed late, so
 * nothing can ever appear behind a reader. Unlike an order by transaction id, this waits for no open transaction
 * and holds in a database restored from a dump.
 */
async function placeCommitted(database: Database, merchantId: string): Promise<void> {
  await inTurn(
    database,
    `events of ${merchantId}`,
    (transaction) => transaction.$executeRaw`
      UPDATE merchant_events SET position = placed.position FROM (
        SELECT id, row_number() OVER (ORDER BY sequence)
          + (SELECT coalesce(max(position), 0) FROM merchant_events WHERE merchant_id = ${merchantId}) AS position
        FROM (
          SELECT id, sequence FROM merchant_events WHERE merchant_id = ${merchantId} AND position IS NULL
          ORDER BY position, sequence LIMIT ${PLACE_BATCH}) unplaced) placed
      WHERE merchant_events.id = placed.id`,
  );
}

/** The events that follow the one with the id `after`, oldest first. Null if this list never gave that one. */
export async function listMerchantEvents(
  database: Database,
  { merchantId, after, limit }: { merchantId: string; after?: string; limit: number },
): Promise<MerchantEvent[] | null> {
  const { merchantEvent } = database.prisma;
  const last = after
    ? await merchantEvent.findUnique({ where: { id: after, merchantId }, select: { position: true } })
    : { position: 0 };
  if (!last || last.position === null) return null;
  await placeCommitted(database, merchantId);
  const where = { merchantId, position: { gt: last.position } };
  return (await merchantEvent.findMany({ where, orderBy: { position: 'asc' }, take: limit, omit })) as MerchantEvent[];
}
