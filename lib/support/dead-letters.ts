import type { Database } from '@/lib/store/database';
import { type DeadLetter, isLetterId, listDeadLetters } from '@/lib/store/dead-letters';
import type { PageOf } from '@/lib/store/page';
import { withReferences } from './payment-summaries';

export const LETTERS_PER_PAGE = 50;
export const OPEN_LETTER = { replayedAt: null, dismissedAt: null } as const;

export interface ListedLetter extends DeadLetter {
  reference: string | null;
}

/** A page of dead letters, each with the reference of its payment. */
export async function listLetters(
  database: Database,
  query: Omit<Parameters<typeof listDeadLetters>[1], 'limit'>,
): Promise<PageOf<ListedLetter>> {
  const { items, nextCursor } = await listDeadLetters(database, { ...query, limit: LETTERS_PER_PAGE });
  return { items: await withReferences(database, items), nextCursor };
}

export async function findLetter(database: Database, id: string): Promise<ListedLetter | null> {
  const letters = isLetterId(id) ? await database.prisma.deadLetter.findMany({ where: { id } }) : [];
  return (await withReferences(database, letters))[0] ?? null;
}

export async function openLettersByQueue({ prisma }: Database): Promise<{ queue: string; count: number }[]> {
  const groups = await prisma.deadLetter.groupBy({
    by: 'queue',
    where: OPEN_LETTER,
    _count: true,
    orderBy: { queue: 'asc' },
  });
  return groups.map(({ queue, _count: count }) => ({ queue, count }));
}
