import { testFolder } from '@/e2e/support/postgres';
import { SECRET, type TestEngine } from '@/lib/payments/engine.fixtures';
import { marra as marraWith } from './cli.fixtures';

/** Runs a command on the test engine's database. */
export async function marra(t: TestEngine, ...words: string[]) {
  const DATABASE_URL = t.engine.database.pool.options.connectionString ?? '';
  const { code, stdout, stderr } = await marraWith(
    { DATABASE_URL, MARRA_SECRET: SECRET, MARRA_DATA_DIR: testFolder() },
    words,
  );
  return { code, output: stdout + stderr };
}
