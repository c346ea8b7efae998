import type { Database } from '@/lib/store/database';
import { OPEN_LETTER } from './dead-letters';

/** Every page shows these counts, so counting stops one past this. */
export const MAX_OPEN_COUNT = 999;

export async function openCounts({ prisma }: Database): Promise<{ cases: number; letters: number }> {
  const take = MAX_OPEN_COUNT + 1;
  const [cases, letters] = await Promise.all([
    prisma.case.count({ where: { resolvedAt: null }, orderBy: { resolvedAt: 'asc' }, take }),
    prisma.deadLetter.count({ where: OPEN_LETTER, orderBy: { createdAt: 'desc' }, take }),
  ]);
  return { cases, letters };
}
