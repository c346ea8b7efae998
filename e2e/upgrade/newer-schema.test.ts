import { afterAll, beforeAll, expect, test } from 'vitest';
import { createTestDatabase, type TestDatabase } from '@/e2e/support/database';
import { reservePort } from '@/e2e/support/ports';
import { query, testFolder } from '@/e2e/support/postgres';
import { marra } from '@/lib/cli/cli.fixtures';

let database: TestDatabase;
beforeAll(async () => {
  database = await createTestDatabase();
  await query(
    database.url,
    "INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES ('next', '', '9999_next', now())",
  );
});
afterAll(() => database.drop());

test.each(['web', 'worker', 'audit', 'restore'])('marra %s refuses a database of a later version', async (command) => {
  const settings = { DATABASE_URL: database.url, MARRA_DATA_DIR: testFolder(), PORT: String(await reservePort()) };
  const { code, stdout, stderr } = await marra(settings, [command]);
  expect(stdout + stderr).toContain(
    'The database is newer than this Marra: it has the migration 9999_next. Upgrade Marra.',
  );
  expect(code).not.toBe(0);
});
