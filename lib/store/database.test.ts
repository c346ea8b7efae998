import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { createTestDatabase, type TestDatabase } from '@/e2e/support/database';
import { query } from '@/e2e/support/postgres';
import { onOwnConnection } from '@/lib/books/connection';
import { openDatabase } from './database';

let server: TestDatabase;
beforeAll(async () => {
  server = await createTestDatabase({ empty: true });
});
afterAll(() => server.drop());

function open(url = server.url, directUrl = url) {
  const database = openDatabase(url, directUrl);
  onTestFinished(() => database.pool.end());
  return database;
}

test('a write is never acknowledged inside a transaction that someone else left open', async () => {
  const { pool } = open();
  await pool.query('CREATE TABLE kept (n int)');
  // As Prisma does once its ROLLBACK has timed out.
  const abandoned = await pool.connect();
  await abandoned.query('BEGIN');
  abandoned.release();

  await pool.query('INSERT INTO kept VALUES (1)');
  expect(await query(server.url, 'SELECT n FROM kept')).toEqual([{ n: 1 }]);
});

test('a transaction that ended keeps its connection', async () => {
  const { prisma } = open();
  const backend = () => prisma.$transaction((transaction) => transaction.$queryRaw`SELECT pg_backend_pid()`);
  expect(await backend()).toEqual(await backend());
});

test('a process that freezes in a transaction loses its locks', async () => {
  const frozen = await open().pool.connect();
  onTestFinished(() => frozen.release(true));
  frozen.on('error', () => {});
  await frozen.query('BEGIN; SELECT pg_advisory_xact_lock(1)');
  const isFree = async () => (await query(server.url, 'SELECT pg_try_advisory_xact_lock(1) AS free'))[0].free;
  await expect.poll(isFree, { interval: 500 }).toBe(true);
});

test.each([
  ['', 1],
  ['?pgbouncer=true', 0],
])('with the address ending "%s", %i named statements stay on the connection', async (ending, count) => {
  const { pool } = open(server.url + ending);
  expect((await pool.query({ name: 'one', text: 'SELECT $1::int AS n', values: [1] })).rows).toEqual([{ n: 1 }]);
  expect((await pool.query('SELECT FROM pg_prepared_statements')).rowCount).toBe(count);
});

test('work that needs a session passes by the pooler', async () => {
  const database = open(`${server.url}?application_name=pooled`, `${server.url}?application_name=direct`);
  const { rows } = await onOwnConnection(database, (client) => client.query('SHOW application_name'));
  expect(rows).toEqual([{ application_name: 'direct' }]);
});
