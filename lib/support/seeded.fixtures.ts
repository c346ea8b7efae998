import { seedPayments } from '@/bench/seed';
import { createTestDatabase } from '@/e2e/support/database';
import { openDatabase } from '@/lib/store/database';
import { createMerchant, listMerchants } from '@/lib/store/merchants';

/** A database with a year of payments for a merchant in each of the time zones, which also names it. */
export async function startSeeded(countsByZone: Record<string, number>) {
  const server = await createTestDatabase();
  const database = openDatabase(server.url);
  for (const [timeZone, count] of Object.entries(countsByZone)) {
    const provider = { name: 'sandbox', account: timeZone, credentials: {} };
    const owner = await createMerchant(database, 'secret', { name: timeZone, timeZone, provider });
    await seedPayments(server.url, { ...owner, count });
  }
  return {
    url: server.url,
    database,
    merchants: await listMerchants(database),
    rows: async (sql: string, values?: unknown[]) => (await database.pool.query(sql, values)).rows,
    async stop() {
      await database.pool.end();
      await server.drop();
    },
  };
}
