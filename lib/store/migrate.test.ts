import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { createTestDatabase, type TestDatabase } from '@/e2e/support/database';
import { reservePort } from '@/e2e/support/ports';
import { query, testFolder } from '@/e2e/support/postgres';
import { MIGRATIONS_FOLDER, migrate } from './migrate';

let database: TestDatabase;
let folder: string;

beforeEach(async () => {
  database = await createTestDatabase({ empty: true });
  folder = testFolder();
});
afterEach(() => database.drop());

function write(name: string, sql: string) {
  mkdirSync(join(folder, name), { recursive: true });
  writeFileSync(join(folder, name, 'migration.sql'), sql);
}

async function tables() {
  const rows = await query(database.url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1");
  return rows.map((row) => row.tablename);
}

test('applies each migration once, however many start together', async () => {
  const names = readdirSync(MIGRATIONS_FOLDER)
    .filter((name) => /^\d/.test(name))
    .sort();
  const results = await Promise.all([1, 2, 3].map(() => migrate(database.url)));

  expect(results.flat()).toEqual(names);
  expect(await query(database.url, 'SELECT 1 FROM _prisma_migrations WHERE finished_at IS NOT NULL')).toHaveLength(
    names.length,
  );
});

test('applies only what is new, and keeps a function with semicolons whole', async () => {
  write('0001_first', 'CREATE TABLE first (n int);');
  await migrate(database.url, folder);
  write('0002_second', 'CREATE FUNCTION two() RETURNS int LANGUAGE plpgsql AS $$ BEGIN PERFORM 1; RETURN 2; END $$;');

  expect(await migrate(database.url, folder)).toEqual(['0002_second']);
  expect(await query(database.url, 'SELECT two()')).toEqual([{ two: 2 }]);
});

test('a migration that fails changes nothing, and can be run again once mended', async () => {
  write('0001_first', 'CREATE TABLE first (n int);');
  write('0002_second', 'CREATE TABLE second (n int); SELECT * FROM missing;');

  await expect(migrate(database.url, folder)).rejects.toThrow(/0002_second failed.*"missing" does not exist/);
  expect(await tables()).toEqual([]);

  write('0002_second', 'CREATE TABLE second (n int);');
  await migrate(database.url, folder);
  expect(await tables()).toEqual(['_prisma_migrations', 'first', 'second']);
});

test('a connection lost halfway changes nothing', async () => {
  write('0001_first', 'CREATE TABLE first (n int);');
  write('0002_second', 'SELECT pg_terminate_backend(pg_backend_pid());');

  await expect(migrate(database.url, folder)).rejects.toThrow('0002_second failed');
  expect(await tables()).toEqual([]);
});

test('refuses a database that is newer than the code', async () => {
  write('0001_first', 'CREATE TABLE first (n int);');
  write('0002_second', 'CREATE TABLE second (n int);');
  await migrate(database.url, folder);
  rmSync(join(folder, '0002_second'), { recursive: true });

  await expect(migrate(database.url, folder)).rejects.toThrow(/newer than this Marra.*0002_second/);
});

test('refuses a migration that was edited after it ran', async () => {
  write('0001_first', 'CREATE TABLE first (n int);');
  await migrate(database.url, folder);
  write('0001_first', 'CREATE TABLE first (n bigint);');

  await expect(migrate(database.url, folder)).rejects.toThrow('0001_first has changed');
});

test('says why it cannot connect, without the password', async () => {
  const wrong = Object.assign(new URL(database.url), { password: 'not-the-password' });
  const closed = Object.assign(new URL(wrong), { port: await reservePort() });

  for (const [url, reason] of [
    [wrong, 'password authentication failed'],
    [closed, 'DatabaseNotReachable'],
  ] as const) {
    const { message } = await migrate(url.href).catch((error) => error);
    expect(message).toContain(reason);
    expect(message).toContain('Check DATABASE_URL');
    expect(message).not.toContain('not-the-password');
  }
});
