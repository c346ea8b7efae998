import type { Database } from './database';
import type { InboxMessage } from './generated/client';
import { type PageOf, pageOf } from './page';

export type { InboxMessage };

export const MAX_INBOX_MESSAGES = 1_000;

/** Keeps a message once, and drops the oldest beyond `MAX_INBOX_MESSAGES`. */
export async function addToInbox({ prisma }: Database, message: InboxMessage): Promise<void> {
  await prisma.inboxMessage.createMany({ data: message, skipDuplicates: true });
  await prisma.$executeRaw`
    DELETE FROM inbox_messages WHERE id IN (
      SELECT id FROM inbox_messages WHERE (created_at, id) <= (
        SELECT created_at, id FROM inbox_messages ORDER BY created_at DESC, id DESC OFFSET ${MAX_INBOX_MESSAGES} LIMIT 1)
      FOR UPDATE SKIP LOCKED)`;
}

/** Newest first. `after` is the `nextCursor` of the page before. */
export async function listInbox(
  { prisma }: Database,
  { after, limit, paymentId }: { after?: string; limit: number; paymentId?: string },
): Promise<PageOf<InboxMessage>> {
  const rows = await prisma.inboxMessage.findMany({
    where: { paymentId },
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    ...(after ? { cursor: { id: after }, skip: 1 } : {}),
    take: limit + 1,
  });
  return pageOf(rows, limit);
}

export function readInboxMessage({ prisma }: Database, id: string): Promise<InboxMessage | null> {
  return prisma.inboxMessage.findUnique({ where: { id } });
}
