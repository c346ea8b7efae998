import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { marra } from './marra.fixtures';

let t: TestEngine;
beforeAll(async () => {
  t = await startTestEngine();
});
afterAll(() => t.stop());

test('it exits 1 when it opens a case, and 0 when there is nothing new', async () => {
  const { reference } = await t.create({ source: 'tok_ok' });
  await t.sandbox.outside({ type: 'settle_twice', reference });
  expect(await marra(t, 'reconcile')).toEqual({ code: 1, output: expect.stringContaining('settled twice: 1') });
  const again = await marra(t, 'reconcile', '--json');
  expect([again.code, JSON.parse(again.output)]).toMatchObject([0, { accounts: [{ lines: 2, newLines: 0 }] }]);
});

test('it exits 2 for a file that is no settlement', async () => {
  const refused = await marra(t, 'reconcile', '--file', 'LICENSE');
  expect(refused).toEqual({ code: 2, output: expect.stringContaining('lacks these columns') });
});
