import { expect, onTestFinished, test } from 'vitest';
import { startTrial } from '@/e2e/conformance/trial';
import { startMoyasar } from '@/e2e/stand-ins/moyasar/stand-in';
import { startStripe } from '@/e2e/stand-ins/stripe/stand-in';
import { HOUR_MS, MINUTE_MS } from '@/lib/domain/limits';
import { startTestEngine } from '@/lib/payments/engine.fixtures';
import { chargeOutside, hint } from '../books.fixtures';
import { periodToPull } from './daily';
import { importSettlement } from './import';

test.each([
  ['Moyasar', () => startMoyasar()],
  ['Stripe', () => startStripe()],
  ['Stripe, settling in another currency', () => startStripe({ settlement: { currency: 'usd', rate: 2 } })],
])('a charge and its refund are matched from the API of %s', async (name, start) => {
  const standIn = await start();
  const t = await startTrial({ name, start: async () => standIn });
  onTestFinished(() => t.stop());
  const payment = await t.settle(await t.charge('pays'));
  await standIn.refundInDashboard(payment.reference, 4000);
  await hint(t, payment);
  if ('settle' in standIn) standIn.settle();
  await t.workAfter(MINUTE_MS);

  const pull = async () =>
    importSettlement(t.engine, t.providerAccountId, { period: await periodToPull(t.engine, t.providerAccountId) });
  const first = await pull();
  expect([first.matched, first.cases, first.unknown]).toEqual([2, {}, []]);
  expect(first.booked.map(({ kind }) => kind)).toContain('fee');
  expect(await pull()).toMatchObject({ lines: first.lines, newLines: 0, booked: [] });
});

test('sales from before the account was connected are not pulled', async () => {
  const t = await startTestEngine();
  onTestFinished(t.stop);
  await chargeOutside(t, 'before');
  await t.workAfter(HOUR_MS);
  await t.engine.database.prisma.providerAccount.updateMany({ data: { createdAt: t.engine.now() } });
  const period = await periodToPull(t.engine, t.providerAccountId);
  expect((await importSettlement(t.engine, t.providerAccountId, { period })).cases).toEqual({});
});
