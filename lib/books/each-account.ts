import { describeError } from '@/lib/platform/log';
import type { Database } from '@/lib/store/database';
import type { BooksCheck } from '@/lib/store/generated/client';

interface ListedAccount {
  id: string;
  createdAt: Date;
  booksCheck: BooksCheck | null;
}

/** For a daily job. An account that fails holds up no other, and fails the job at its end. */
export async function forEachAccount(
  { prisma }: Database,
  signal: AbortSignal,
  work: (account: ListedAccount) => Promise<void>,
): Promise<void> {
  const accounts = await prisma.providerAccount.findMany({
    select: { id: true, createdAt: true, booksCheck: true },
    orderBy: { id: 'asc' },
  });
  const failures: string[] = [];
  for (const account of accounts) {
    signal.throwIfAborted();
    await work(account).catch((error) => failures.push(`${account.id}: ${describeError(error).message}`));
  }
  if (failures.length > 0) throw new Error(`${failures.length} of ${accounts.length} accounts failed. ${failures[0]}`);
}
