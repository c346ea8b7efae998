import { afterEach, beforeEach, expect, test } from 'vitest';
import { DAY_MS } from '@/lib/domain/limits';
import { startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { newSandboxAccount } from '@/lib/providers/sandbox/account';
import { enqueue } from '@/lib/store/jobs';
import { createMerchant } from '@/lib/store/merchants';
import { DAILY_BOOKS } from '@/lib/store/queues';
import { runJobs, waitingJobs } from '@/lib/worker/jobs.fixtures';
import { chargeOutside, hint, tamper } from './books.fixtures';

let t: TestEngine;
beforeEach(async () => {
  t = await startTestEngine();
});
afterEach(() => t.stop());

/** Returns whether the job succeeded. */
async function runDaily() {
  await enqueue(t.engine.database.prisma, DAILY_BOOKS, {});
  await runJobs(t.engine, DAILY_BOOKS);
  return (await waitingJobs(t.engine, DAILY_BOOKS)).length === 0;
}

const cases = () => t.engine.database.prisma.case.findMany({ select: { kind: true, owner: true, detail: true } });

test.each([1, 9])('a dashboard refund whose webhook never came is booked by a run %i days on', async (days) => {
  const payment = await t.create({ source: 'tok_ok' });
  await runDaily();
  await t.sandbox.outside({ type: 'refund', reference: payment.reference, amount: 250 });
  await t.workAfter(days * DAY_MS);
  expect((await t.load(payment)).amountRefunded).toBe(0);

  expect(await runDaily()).toBe(true);
  expect((await t.load(payment)).amountRefunded).toBe(250);
  expect(await cases()).toEqual([]);
});

test('a dispute that was lost, which moves no money, is found too', async () => {
  const payment = await t.create({ source: 'tok_ok' });
  await t.sandbox.outside({ type: 'dispute', reference: payment.reference });
  await hint(t, payment);
  await t.sandbox.outside({ type: 'dispute_lost', reference: payment.reference });
  await runDaily();

  expect((await t.load(payment)).disputes).toMatchObject([{ status: 'lost' }]);
});

test.each([
  [false, 1],
  [true, 0],
])("a stranger's money, with shared %s, opens %i cases however often it is seen", async (shared, count) => {
  await t.engine.database.prisma.providerAccount.updateMany({ data: { shared } });
  await chargeOutside(t, 'till-7');
  expect([await runDaily(), await runDaily()]).toEqual([true, true]);

  expect((await cases()).filter(({ kind }) => kind === 'unknown_money')).toHaveLength(count);
});

test('findings open a case that names the payment', async () => {
  const { reference } = await t.create({ source: 'tok_ok' });
  await tamper(t, 'UPDATE payments SET amount_refunded = 5');
  await runDaily();

  expect(await cases()).toMatchObject([
    { kind: 'audit', owner: 'owner@shop.example', detail: { findings: 1, references: reference } },
  ]);
});

test('an account that fails keeps its place and fails the job, and the next account is still checked', async () => {
  const { database } = t.engine;
  const provider = newSandboxAccount(t.proxy.url);
  const other = await createMerchant(database, t.parts.settings.secret, { name: 'Other', timeZone: 'UTC', provider });
  await database.prisma.providerAccount.update({ where: { id: t.providerAccountId }, data: { credentials: 'v1.' } });

  expect(await runDaily()).toBe(false);
  expect(await database.prisma.booksCheck.findMany()).toMatchObject([
    { providerAccountId: other.providerAccountId, auditedUntil: expect.any(Date) },
  ]);
});
