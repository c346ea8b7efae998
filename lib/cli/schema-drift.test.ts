import { afterAll, beforeAll, expect, test } from 'vitest';
import { createTestDatabase, type TestDatabase } from '@/e2e/support/database';
import { query } from '@/e2e/support/postgres';
import { Prisma } from '@/lib/store/generated/client';
import { sqlToWorkingSchema } from './new-migration';

// One database is built by the migrations and one straight from prisma/schema, and their catalogues are compared.
let migrated: TestDatabase;
let modelled: TestDatabase;

beforeAll(async () => {
  migrated = await createTestDatabase();
  modelled = await createTestDatabase({ empty: true });
  await query(modelled.url, (await sqlToWorkingSchema([], modelled.url)) ?? '');
});
afterAll(() => Promise.all([migrated.drop(), modelled.drop()]));

async function catalogues(sql: string) {
  const read = async ({ url }: TestDatabase) =>
    (await query(url, sql)).map((row) => Object.values(row).join(' ')).sort();
  return { migrated: await read(migrated), modelled: await read(modelled) };
}

test('every model has its table, with exactly its columns', async () => {
  const columns = await catalogues(`
    SELECT table_name, column_name, udt_name, datetime_precision, character_maximum_length, is_nullable, column_default
    FROM information_schema.columns WHERE table_schema = 'public' AND table_name <> '_prisma_migrations'`);

  const tables = new Set(columns.migrated.map((column) => column.split(' ')[0]));
  expect(tables.size).toBe(Object.keys(Prisma.ModelName).length);
  expect(columns.migrated).toEqual(columns.modelled);
});

// `commit` writes these rows only with their payment, which is never deleted, so a charge is spared the checks.
const OF_COMMIT = `(confrelid = 'payments'::regclass
  AND conrelid::regclass::text IN ('operations', 'events', 'ledger_transfers', 'idempotency_keys', 'merchant_events'))`;

// The migrations add checks and partial indexes of their own, so they may have more of these, but never fewer.
test.each([
  ['index', "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'"],
  [
    'foreign key',
    `SELECT conrelid::regclass, pg_get_constraintdef(oid) FROM pg_constraint WHERE contype = 'f' AND NOT ${OF_COMMIT}`,
  ],
])('every %s of the models exists', async (_what, sql) => {
  const { migrated, modelled } = await catalogues(sql);

  expect(modelled).not.toEqual([]);
  expect(modelled.filter((definition) => !migrated.includes(definition))).toEqual([]);
});
