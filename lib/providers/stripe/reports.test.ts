import { expect, onTestFinished, test } from 'vitest';
import { startStripe } from '@/e2e/stand-ins/stripe/stand-in';
import { ALL_TIME, connect, prepared, signal } from './provider.fixtures';

/** An account with one paid charge of 100.00 USD. */
async function paidAccount(readings = {}) {
  const standIn = await startStripe(readings);
  onTestFinished(standIn.stop);
  const adapter = connect(standIn.credentials(standIn.url));
  const request = await prepared(adapter);
  await adapter.send(request, signal);
  return { adapter, stripe: standIn.stripe, intent: standIn.stripe.get('payment_intent', request.providerId) };
}

test('settlement lines have fees apart from their tax, and add up to the balance', async () => {
  const { adapter, stripe, intent } = await paidAccount();
  const refund = stripe.refund(intent, 2_000, {});
  const dispute = stripe.dispute(intent, 3_000);
  for (const category of ['fee', 'tax', 'something_new']) stripe.enter(category, { id: null, currency: 'usd' }, -100);
  const payout = stripe.payOut(1_000, 'usd');

  const { items } = await adapter.settlements(ALL_TIME, null, signal);
  expect(items).toMatchObject([
    { kind: 'charge', providerId: intent.id, amount: 10_000, fee: 320, vat: 16, currency: 'USD' },
    { kind: 'refund', providerId: refund.id, chargeProviderId: intent.id, amount: -2_000 },
    { kind: 'dispute', providerId: dispute.id, amount: -3_000, fee: 1_500, vat: 75 },
    { kind: 'fee', amount: 0, fee: 100, vat: 0 },
    { kind: 'fee', amount: 0, fee: 0, vat: 100 },
    { kind: 'other', category: 'something_new', amount: -100 },
    { kind: 'payout', providerId: payout.source, amount: -1_000 },
  ]);
  expect(items.map(({ id, amount, fee, vat }) => [id, amount - fee - vat])).toEqual(
    stripe.all('balance_transaction').map(({ id, net }) => [id, net]),
  );
});

test("a converted line is in the account's currency, and its movement in the customer's", async () => {
  const { adapter } = await paidAccount({ settlement: { currency: 'eur', rate: 0.9 } });
  const paid = { amount: 10_000, currency: 'USD' };
  expect((await adapter.movements(ALL_TIME, null, signal)).items).toMatchObject([paid]);
  expect((await adapter.settlements(ALL_TIME, null, signal)).items).toMatchObject([
    { amount: 9_000, currency: 'EUR', presented: paid },
  ]);
});

test('the pages of movements hold what inspect does, and keep to their period', async () => {
  const { adapter, stripe, intent } = await paidAccount();
  const refunds = Array.from({ length: 60 }, () => stripe.refund(intent, 10, {}));
  stripe.advance(60_000);
  stripe.endRefund(refunds[0], 'failed');
  stripe.endDispute(stripe.dispute(intent, 3_000), 'won');

  const first = await adapter.movements(ALL_TIME, null, signal);
  const second = await adapter.movements(ALL_TIME, first.cursor, signal);
  const { movements, disputes } = await adapter.inspect({ providerId: intent.id }, signal);
  expect([movements.length, second.cursor]).toEqual([64, null]);
  expect([...second.items, ...first.items]).toMatchObject(movements);
  expect((await adapter.disputes(ALL_TIME, null, signal)).items).toMatchObject(disputes);

  const later = await adapter.movements({ ...ALL_TIME, from: movements[61].at }, null, signal);
  expect(later.items.map(({ kind }) => kind)).toEqual(['refund_failure', 'dispute', 'dispute_return']);
  expect(await adapter.inspect({ providerId: 'pi_unknown' }, signal)).toEqual({ kind: 'absent' });
});
