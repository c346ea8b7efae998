import type { PaymentEvent } from '@/lib/domain/event';
import type { Database } from './database';
import { pageOf } from './page';

export type StoredEvent = PaymentEvent & { id: string };

/** Oldest first. */
export async function readTimeline(
  { prisma }: Database,
  paymentId: string,
  { after, limit }: { after?: string; limit: number },
): Promise<{ events: StoredEvent[]; nextCursor: string | null }> {
  const rows = await prisma.event.findMany({
    where: { paymentId, id: { gt: BigInt(after ?? 0) } },
    orderBy: { id: 'asc' },
    take: limit + 1,
  });
  const { items, nextCursor } = pageOf(
    rows.map((row) => ({ ...row, id: String(row.id) }) as StoredEvent),
    limit,
  );
  return { events: items, nextCursor };
}

export async function isNoticeSent({ prisma }: Database, paymentId: string, eventId: string): Promise<boolean> {
  const where = { paymentId, type: 'notice.sent', detail: { path: ['event'], equals: eventId } };
  return (await prisma.event.count({ where })) > 0;
}
