import { type Connected, type Connection, connectAccount } from '@/lib/payments/connect-account';
import type { Database } from '@/lib/store/database';
import { type Actor, changeAndLog } from './staff-log';

/**
 * `connectAccount` with its entry. It waits on the provider, so it cannot run in a transaction as a whole. Its one
 * write is given a transaction to share with the entry.
 */
export function connectAndLog(
  parts: Parameters<typeof connectAccount>[0],
  by: Actor,
  connection: Connection,
): Promise<Connected> {
  const { database } = parts;
  const { replacing, provider, shared } = connection;
  const prisma = database.prisma.$extends({
    query: {
      providerAccount: {
        upsert: ({ args }) =>
          changeAndLog(
            database,
            by,
            replacing ? 'provider.keys_replaced' : 'provider.connected',
            (within) => within.prisma.providerAccount.upsert(args),
            ({ id, merchantId }) => ({ merchantId, subject: id, detail: replacing ? {} : { provider, shared } }),
          ),
      },
    },
  }) as unknown as Database['prisma'];
  return connectAccount({ ...parts, database: { ...database, prisma } }, connection);
}
