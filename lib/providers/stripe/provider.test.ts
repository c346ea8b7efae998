import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { AMOUNT, startTrial, type Trial } from '@/e2e/conformance/trial';
import { OTHER_READINGS, type StripeStandIn, startStripe } from '@/e2e/stand-ins/stripe/stand-in';
import { auditAccount } from '@/lib/books/audit';
import { hint } from '@/lib/books/books.fixtures';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@/lib/domain/limits';
import type { Payment } from '@/lib/domain/payment';

// What is Stripe's alone. The faults that every provider has are in the conformance suite.
describe.each([
  ['as it is likeliest', {}],
  ['read the other way', OTHER_READINGS],
])('Stripe, %s', (_name, readings) => {
  let t: Trial;
  let standIn: StripeStandIn;
  beforeAll(async () => {
    standIn = await startStripe(readings);
    t = await startTrial({ name: 'stripe', start: async () => standIn });
  });
  afterEach(() => t.tidy());
  afterAll(() => t.stop());

  const intentOf = ({ reference }: Payment) => standIn.intentsOf(reference)[0];
  const refundOf = (payment: Payment) =>
    standIn.stripe.all('refund').findLast(({ payment_intent }) => payment_intent === intentOf(payment).id);
  const pay = async (source: string) => t.settle(await t.create({ amount: AMOUNT, source }));
  const refund = async (payment: Payment) =>
    t.load((await t.request(payment, { type: 'refund', amount: 5_000 })).payment);
  const afterHint = async (payment: Payment) => {
    await hint(t, payment);
    return t.load(payment);
  };
  const expectCanceled = (payment: Payment, failureCode: string) =>
    expect([payment.operations, intentOf(payment).status]).toMatchObject([
      [{ status: 'failed', failureCode }],
      'canceled',
    ]);

  test.each([
    ['pm_card_visa_chargeDeclinedInsufficientFunds', 'insufficient_funds'],
    ['pm_card_visa_chargeDeclinedStolenCard', 'card_declined'],
    ['pm_unknown', 'invalid_source'],
  ])('%s fails as %s, with its PaymentIntent canceled', async (source, code) => {
    expectCanceled(await pay(source), code);
  });

  test('a ConfirmationToken pays once', async () => {
    const token = await standIn.source('pays');
    expect((await pay(token)).operations).toMatchObject([{ status: 'succeeded', brand: 'visa', last4: '4242' }]);
    expectCanceled(await pay(token), 'invalid_source');
  });

  test('an amount below the minimum fails with no PaymentIntent', async () => {
    const payment = await t.settle(await t.charge('pays', { amount: 49, currency: 'USD' }));
    expect([payment.operations, intentOf(payment)]).toMatchObject([[{ failureCode: 'provider_rejected' }], undefined]);
  });

  test.each(['cutRequest', 'cutReply'] as const)(
    'a decline waits for its cancel, and keeps its reason: %s',
    async (fault) => {
      t.proxy[fault]({ ...standIn.calls.void, count: Number.POSITIVE_INFINITY });
      t.proxy.cutRequest({ method: 'GET', count: Number.POSITIVE_INFINITY });
      const payment = await t.load(await t.create({ source: 'pm_card_visa_chargeDeclinedInsufficientFunds' }));
      expect([payment.status, intentOf(payment).last_payment_error]).toEqual(['verifying', null]);
      t.proxy.reset();
      expectCanceled(await t.settle(payment), 'insufficient_funds');
    },
  );

  test('a 500 on a cancel does not keep the PaymentIntent open', async () => {
    standIn.mishaps.push({ path: '/cancel', breaks: 'before' });
    expectCanceled(await pay('pm_card_visa_chargeDeclined'), 'card_declined');
  });

  test('a stored 500 on create ends with nothing confirmed', async () => {
    standIn.mishaps.push({ path: '/payment_intents', breaks: 'after' });
    const payment = await pay('pm_card_visa');
    expect(payment.operations).toMatchObject([{ status: 'failed', failureCode: 'not_completed', providerId: null }]);
    expect(standIn.intentsOf(payment.reference)).toMatchObject([{ status: 'requires_payment_method' }]);
    expect(t.proxy.requests.filter(({ path }) => path.endsWith('/confirm'))).toEqual([]);
  });

  test('a stored 500 on a confirm that charged is a payment', async () => {
    standIn.mishaps.push({ path: '/confirm', breaks: 'after' });
    expect((await pay('pm_card_visa')).status).toBe('succeeded');
  });

  test('a stored 500 on confirm keeps its key, is canceled, and is found if it charges after all', async () => {
    standIn.mishaps.push({ path: '/confirm', breaks: 'before' });
    const payment = await pay('pm_card_visa');
    expectCanceled(payment, 'not_completed');
    const confirms = t.proxy.requests.filter(({ path }) => path.endsWith('/confirm'));
    expect(confirms.length).toBeGreaterThan(1);
    expect(new Set(confirms.map(({ headers }) => headers['idempotency-key'])).size).toBe(1);

    standIn.stripe.completeLate(intentOf(payment));
    await t.workAfter(HOUR_MS);
    const { status, cases } = await t.engine.store.loadPayment({ id: payment.id });
    expect([status, cases[0].kind]).toEqual(['failed', 'late_money']);
    expect((await t.moved(payment)).map(([kind]) => kind)).toEqual(['charge', 'refund']);
  });

  test('a confirm that is still running answers its resend with 409, and charges once', async () => {
    let finish: () => void;
    standIn.mishaps.push({
      path: '/confirm',
      waitsFor: new Promise((resolve) => {
        finish = resolve;
      }),
    });
    const requested = t.charge('pays');
    await expect.poll(() => standIn.mishaps).toEqual([]);
    await t.passDeadline();
    const payment = await t.load(await requested);
    const resend = t.proxy.rewriteReply(standIn.calls.charge, (reply) => reply);
    await t.workAfter(MINUTE_MS);
    expect([(await resend.answered).status, (await t.load(payment)).status]).toEqual([409, 'verifying']);
    finish();
    expect((await t.settle(payment)).status).toBe('succeeded');
  });

  test('a status that we do not know is no failure', async () => {
    const payment = await t.load(await t.charge('challenges'));
    intentOf(payment).status = 'requires_something_new';
    expect((await afterHint(payment)).status).toBe('verifying');
  });

  test('the client secret is in no table', async () => {
    const payment = await t.load(await t.charge('challenges'));
    const { client_secret: secret } = intentOf(payment);
    expect(await t.takeAction(payment)).toEqual({ type: 'script', secret });
    const { rows } = await t.engine.database.pool.query(
      "SELECT schema_to_xml('public', false, false, '')::text AS all",
    );
    expect([rows[0].all.includes(intentOf(payment).id), rows[0].all.includes(secret)]).toEqual([true, false]);
  });

  test.each([
    ['succeeded', 5_000],
    ['failed', 0],
  ] as const)('a pending refund is not booked until it has %s', async (status, amountRefunded) => {
    const payment = await afterHint(await refund(await pay('pm_card_pendingRefund')));
    expect([payment.operations[1].status, payment.amountRefunded]).toEqual(['processing', 0]);
    standIn.stripe.endRefund(refundOf(payment), status);
    expect(await afterHint(payment)).toMatchObject({ amountRefunded, operations: [{}, { status }] });
  });

  test('a refund that succeeded can come back', async () => {
    const payment = await refund(await pay('pm_card_visa'));
    standIn.stripe.endRefund(refundOf(payment), 'failed');
    expect(await afterHint(payment)).toMatchObject({
      amountRefunded: 0,
      operations: [{}, { failureCode: 'refund_returned' }],
      cases: [{ kind: 'failed_refund' }],
    });
  });

  test('a refund whose reply is lost is found by our id, behind a page of others', async () => {
    const paid = await pay('pm_card_visa');
    t.proxy.cutReply(standIn.calls.refund);
    const lookups = t.proxy.cutRequest({ method: 'GET', count: Number.POSITIVE_INFINITY });
    const payment = await refund(paid);
    const ours = refundOf(payment);
    for (let count = 0; count < 101; count++) await standIn.refundInDashboard(payment.reference, 10);
    lookups.release();
    await expect.poll(async () => (await t.engine.accounts.get(t.providerAccountId)).gate.isAvailable).toBe(true);
    await hint(t, payment);
    await hint(t, payment);
    const { operations, amountRefunded } = await t.engine.store.loadPayment({ id: payment.id });
    expect([operations[1].providerId, amountRefunded]).toEqual([ours.id, 5_000 + 101 * 10]);
  });

  test('a stored 500 on a refund is never sent under another key, and goes to a person', async () => {
    standIn.mishaps.push({ path: '/refunds', breaks: 'before' });
    const payment = await t.settle(await refund(await pay('pm_card_visa')));
    await t.workAfter(2 * DAY_MS);
    expect(await t.load(payment)).toMatchObject({
      operations: [{}, { status: 'verifying' }],
      cases: [{ kind: 'overdue' }],
    });
    expect(refundOf(payment)).toBeUndefined();
  });

  test('a dispute that is lost can still be won', async () => {
    const payment = await pay('pm_card_visa');
    const dispute = standIn.stripe.dispute(intentOf(payment), 7_000);
    expect(await afterHint(payment)).toMatchObject({ amountDisputed: 7_000, disputes: [{ status: 'open' }] });
    standIn.stripe.endDispute(dispute, 'lost');
    expect(await afterHint(payment)).toMatchObject({ amountDisputed: 7_000, disputes: [{ status: 'lost' }] });
    standIn.stripe.endDispute(dispute, 'won');
    expect(await afterHint(payment)).toMatchObject({ amountDisputed: 0, disputes: [{ status: 'won' }] });
  });

  test('after all of that the audit finds nothing', async () => {
    await pay('pm_card_visa');
    await t.workAfter(HOUR_MS);
    const audit = await auditAccount(t.engine, t.providerAccountId, { since: new Date(0) });
    expect(audit).toMatchObject({
      movements: standIn.stripe.all('balance_transaction').length,
      findings: { count: 0, listed: [] },
    });
  });
});
