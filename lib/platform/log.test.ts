import { afterAll, beforeAll, expect, test } from 'vitest';
import { createTestDatabase } from '@/e2e/support/database';
import { type Database, openDatabase } from '@/lib/store/database';
import { describeError } from './log';

let database: Database;
let drop: () => Promise<unknown>;
beforeAll(async () => {
  const created = await createTestDatabase();
  database = openDatabase(created.url);
  drop = created.drop;
});
afterAll(() => database.pool.end().then(drop));

test.each<[string, () => Promise<unknown>]>([
  [
    "Prisma's validation",
    () => database.prisma.payment.findMany({ where: { token: 'MARKED', version: 'x' as never } }),
  ],
  ['a raw query', () => database.prisma.$queryRaw`SELECT ${'MARKED'}::text::int`],
  ['the driver', () => database.pool.query('SELECT $1::int', ['MARKED'])],
  ['the JSON parser', async () => JSON.parse('{"key": MARKED}')],
])('an error from %s loses the value that it quotes', async (_source, fail) => {
  const error = await fail().catch((raised) => raised);

  expect((error as Error).message).toContain('MARKED');
  expect(JSON.stringify(describeError(error))).not.toContain('MARKED');
});

test.each([
  '<payer@example.com>',
  'postgresql://marra:hunter2@db/marra',
  '4242 4242 4242 4242',
  'tok_1a2b',
  'whsec_c2VjcmV0+/=',
  'marra_live_0123abc',
  `t_${'0a'.repeat(28)}`,
])('%s is hidden in any other message', (value) => {
  expect(describeError(new Error(`Refused ${value} today`)).message).toMatch(/^Refused <?\[hidden]>? today$/);
});

test('ids and references stay', () => {
  const message = 'pay_01234567890123456789abcdef01 123456789012 12345678-1234-4234-8234-123456789012';

  expect(describeError(new Error(message)).message).toBe(message);
});

test('a connection that failed at each address of its host says why', () => {
  const refusals = ['::1', '127.0.0.1'].map((address) => new Error(`connect ECONNREFUSED ${address}:5432`));

  expect(describeError(new AggregateError(refusals)).message).toBe('connect ECONNREFUSED ::1:5432');
});
