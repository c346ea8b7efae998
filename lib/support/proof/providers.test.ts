import { expect, onTestFinished, test } from 'vitest';
import { startMoyasar } from '@/e2e/stand-ins/moyasar/stand-in';
import { startStripe } from '@/e2e/stand-ins/stripe/stand-in';
import { fetchAction } from '@/lib/payments/attempts';
import { startTestEngine } from '@/lib/payments/engine.fixtures';
import { settled } from '../desk.fixtures';
import { gatherProof } from './proof';

test.each([
  ['Stripe', startStripe],
  ['Moyasar', startMoyasar],
])('a decline, a payment and a refund at %s are proven', async (_, start) => {
  const standIn = await start();
  const marra = await startTestEngine({ standIn });
  onTestFinished(() => marra.stop());
  const payment = await marra.create();
  const verdict = async () => (await gatherProof(marra.engine, await settled(marra, payment))).verdict;
  async function pay(kind: 'declines' | 'pays', number: number) {
    await marra.attempt(await marra.load(payment), await standIn.source(kind));
    await expect.poll(async () => (await marra.load(payment)).status, { timeout: 30_000 }).not.toBe('processing');
    const now = await marra.load(payment);
    if (now.status !== 'requires_action') return;
    const { action } = await fetchAction(marra.engine, now, number, { actor: 'customer', requestId: null });
    await standIn.decideChallenge(action, 'pass');
  }

  await pay('declines', 1);
  expect(await verdict()).toBe('never');
  await pay('pays', 2);
  expect(await verdict()).toBe('once');
  await marra.request(payment, { type: 'refund', amount: 400, isFinal: true });
  expect(await verdict()).toBe('once');
  expect(await marra.moved(payment)).toEqual([
    ['charge', 1000],
    ['refund', 400],
  ]);
});
