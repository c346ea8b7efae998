import { settings } from '@/lib/platform/settings';
import { type Database, openDatabase } from '@/lib/store/database';
import { onDatabase } from './commands';

/** For a command that does one thing to the database and ends. */
export async function withDatabase(work: (database: Database) => Promise<void>): Promise<void> {
  await onDatabase(async () => {
    const database = openDatabase(settings().directDatabaseUrl);
    await work(database).finally(() => database.pool.end());
  });
}
