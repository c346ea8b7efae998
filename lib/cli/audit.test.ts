import { afterAll, beforeAll, expect, test } from 'vitest';
import { tamper } from '@/lib/books/books.fixtures';
import { startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { marra } from './marra.fixtures';

let t: TestEngine;
beforeAll(async () => {
  t = await startTestEngine();
});
afterAll(() => t.stop());

const audit = (...options: string[]) => marra(t, 'audit', ...options);

test.each([
  [['--since', '2026-02-30'], '--since must be'],
  [['--merchant', 'mer_nobody'], '--merchant is not'],
  [['--sinse', '7d'], 'unknown option'],
])('%o exits 2', async (options, message) => {
  expect(await audit(...options)).toEqual({ code: 2, output: expect.stringContaining(message) });
});

test('it exits 0 when clean, 1 naming the reference, and 2 when the provider is down', async () => {
  const { reference } = await t.create({ source: 'tok_ok' });
  const clean = await audit('--json', '--since', '7d', '--merchant', t.merchantId);
  expect(clean.code).toBe(0);
  expect(JSON.parse(clean.output)).toMatchObject({ result: 'clean', accounts: [{ payments: 1, movements: 1 }] });

  await tamper(t, 'DELETE FROM ledger_transfers');
  expect(await audit()).toEqual({ code: 1, output: expect.stringContaining(reference) });

  await t.proxy.stop();
  expect(await audit()).toEqual({ code: 2, output: expect.stringContaining('The audit did not finish') });
});
