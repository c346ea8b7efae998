import type { Settings } from '@/lib/platform/settings';
import { openDatabase } from '@/lib/store/database';
import { claimInstallation } from '@/lib/store/installation';
import { migrate } from '@/lib/store/migrate';
import type { Reporter } from './reporter';

/** What must be true of a database before any process serves from it. */
export async function prepareDatabase(settings: Settings, reporter: Reporter): Promise<void> {
  const applied = await migrate(settings.directDatabaseUrl);
  if (applied.length > 0) reporter.say(`Applied migrations: ${applied.join(', ')}`);
  const database = openDatabase(settings.directDatabaseUrl);
  try {
    await claimInstallation(database, settings);
  } finally {
    await database.pool.end();
  }
}
