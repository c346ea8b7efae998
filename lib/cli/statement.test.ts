import { afterAll, beforeAll, expect, test } from 'vitest';
import { plant } from '@/lib/books/statement/statement.fixtures';
import { startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { marra } from './marra.fixtures';

let t: TestEngine;
beforeAll(async () => {
  t = await startTestEngine();
  await plant(t, [
    { amount: 18_600, currency: 'KWD', effectiveAt: '2025-01-10T00:00:00Z' },
    { amount: 5, kind: 'gift', effectiveAt: '2025-02-10T00:00:00Z' },
  ]);
});
afterAll(() => t.stop());

test.each([
  ['--month 2025-01 --json', 0, /"closing": "18600"/],
  ['--from 2025-01-10 --to 2025-01-10 --journal', 0, /^\ufeffposted_on,.*\r\n2025-01-10,charge,.*,18\.600,KWD,.*\r\n$/],
  ['--month 2025-02', 1, /The lines do not add up/],
  ['--from 2025-02-01 --to 2025-02-30', 2, /^--to must be/],
  ['--merchant mer_nobody', 2, /^--merchant must be .*\n {2}mer_\w+ {2}Shop/],
])('%s exits %i', async (options, code, output) => {
  expect(await marra(t, 'statement', ...options.split(' '))).toEqual({ code, output: expect.stringMatching(output) });
});

test('an exported journal is in the audit log', async () => {
  await marra(t, 'statement', '--month', '2024-03', '--journal');
  const where = { detail: { equals: { from: '2024-03-01', to: '2024-03-31' } } };
  expect(await t.engine.database.prisma.staffAction.findMany({ where })).toMatchObject([
    { action: 'books.journal_exported', operatorId: null },
  ]);
});
