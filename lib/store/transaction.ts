import type { Database } from './database';

/**
 * Gives `work` a database that is one transaction, so that a function written for a whole database can be a part of
 * a larger change. A transaction that it begins becomes a savepoint. It must not wait on the network.
 */
export function inTransaction<Result>(
  { prisma, directUrl }: Database,
  work: (within: Database) => Promise<Result>,
): Promise<Result> {
  return prisma.$transaction((transaction) =>
    work({
      prisma: transaction as Database['prisma'],
      directUrl,
      get pool(): never {
        throw new Error('A statement on the pool would commit apart from the transaction');
      },
    }),
  );
}
