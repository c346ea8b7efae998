import type { Database } from './database';
import type { Prisma } from './generated/client';

/** Runs `work` in a transaction that takes turns with every other of the same name. */
export function inTurn<Result>(
  { prisma }: Database,
  name: string,
  work: (transaction: Prisma.TransactionClient) => Promise<Result>,
): Promise<Result> {
  return prisma.$transaction(async (transaction) => {
    await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${name}, 0))`;
    return work(transaction);
  });
}
