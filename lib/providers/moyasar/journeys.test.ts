import { describe, expect, test } from 'vitest';
import { CARDS, walletToken } from '@/e2e/stand-ins/moyasar/cards';
import { hint } from '@/lib/books/books.fixtures';
import { sweepAccount } from '@/lib/books/sweep';
import { DAY_MS, MINUTE_MS } from '@/lib/domain/limits';
import { endAttempt } from '@/lib/payments/attempts';
import { CUSTOMER, engineAtMoyasar } from './moyasar.fixtures';

const CLEAN = { findings: { count: 0 }, unsettled: { count: 0 } };
const refund = (amount) => ({ type: 'refund', amount, isFinal: true });
const posts = (t, action) => t.proxy.requests.filter(({ path }) => path.endsWith(action));

describe('closing', () => {
  test('an abandoned attempt that is still initiated stays failed, and is never offered again', async () => {
    const t = await engineAtMoyasar();
    const payment = await t.create({ source: await t.standIn.source('pays') });
    await endAttempt(t.engine, payment, { type: 'abandon', number: 1 }, CUSTOMER);
    const asked = t.proxy.requests.length;
    await t.workAfter(3 * MINUTE_MS);
    expect([t.proxy.requests.length, t.standIn.paymentFor(payment.reference).status]).toEqual([asked + 1, 'initiated']);
    await t.workAfter(DAY_MS);

    const after = await t.load(payment);
    expect(after).toMatchObject({ status: 'failed', cases: [], operations: [{ failureCode: 'abandoned' }] });
    expect([t.proxy.requests.length, await t.takeAction(after)]).toEqual([asked + 2, null]);
  });

  test('once the step is out, our clock fails nothing, and a failure that turns paid is given back', async () => {
    const t = await engineAtMoyasar({ failedTurnsPaid: true });
    const payment = await t.create({ source: await t.standIn.source('pays') });
    const action = await t.takeAction(payment);
    t.standIn.advance(-10 * MINUTE_MS);
    await t.workAfter(20 * MINUTE_MS);
    expect((await t.load(payment)).status).toBe('verifying');
    await t.workAfter(6 * MINUTE_MS);
    expect((await t.load(payment)).status).toBe('failed');

    await t.standIn.decideChallenge(action, 'pass');
    await t.workAfter(3 * MINUTE_MS);
    expect(await t.moved(payment)).toEqual([
      ['charge', 1000],
      ['refund', 1000],
    ]);
    expect(await t.load(payment)).toMatchObject({ status: 'failed', cases: [{ kind: 'late_money' }] });
    expect(await t.audit()).toMatchObject(CLEAN);
  });
});

describe('Apple Pay', () => {
  test('is refused unsent until the account turns it on', async () => {
    const t = await engineAtMoyasar();
    expect((await t.payByWallet()).operations).toMatchObject([{ status: 'failed', failureCode: 'provider_rejected' }]);
    expect(t.proxy.requests).toEqual([]);
  });

  test('that Moyasar has not seen stays verifying, and pays when it lands', async () => {
    const t = await engineAtMoyasar({}, { applePay: true });
    const late = t.proxy.cutRequest({ ...t.standIn.calls.charge, count: Number.POSITIVE_INFINITY });
    const payment = await t.payByWallet();
    await t.workAfter(40 * MINUTE_MS);
    expect(await t.load(payment)).toMatchObject({ status: 'verifying', cases: [{ kind: 'overdue' }] });

    const creation = JSON.parse((await late.reached).body);
    expect(JSON.parse(creation.source.token)).toEqual(walletToken(CARDS.mada));
    t.standIn.gateway.create(creation);
    await t.workAfter(10 * MINUTE_MS);
    expect([(await t.load(payment)).status, await t.moved(payment)]).toEqual(['succeeded', [['charge', 1000]]]);
  });
});

describe('refunds', () => {
  test("ours is not sent on top of the dashboard's, even where Moyasar would take both", async () => {
    const t = await engineAtMoyasar({ refunds: 'several' });
    const payment = await t.pay();
    await t.standIn.refundInDashboard(payment.reference, 300);
    await t.request(payment, refund(300));
    await expect.poll(() => t.load(payment)).toMatchObject({ amountRefunded: 300, cases: [{ kind: 'failed_refund' }] });
    expect(posts(t, '/refund')).toEqual([]);
  });

  test('one that could not be checked first waits its turn, and is then sent once', async () => {
    const t = await engineAtMoyasar();
    const payment = await t.pay();
    t.proxy.answer({ method: 'GET' }, 403, { body: '<html>Blocked' });
    await t.request(payment, refund(300));
    await t.workAfter(MINUTE_MS);
    expect([(await t.load(payment)).amountRefunded, posts(t, '/refund').length]).toEqual([300, 1]);
  });

  test('a total that is not the one expected goes to a person', async () => {
    const t = await engineAtMoyasar({ refunds: 'several' });
    const [lost, raised] = [await t.pay(), await t.pay()];
    t.proxy.cutRequest(t.standIn.calls.refund);
    await t.request(lost, refund(300));
    await t.request(raised, refund(300));
    for (const payment of [lost, raised]) {
      await t.standIn.refundInDashboard(payment.reference, 200);
      await hint(t, payment);
    }
    expect([await t.load(lost), await t.load(raised)]).toMatchObject([
      { amountRefunded: 0, cases: [{ kind: 'mismatch' }] },
      { amountRefunded: 300, cases: [{ kind: 'mismatch' }] },
    ]);
  });
});

test('a cancel does not undo a capture that was made in the dashboard', async () => {
  const t = await engineAtMoyasar();
  const payment = await t.pay({ capture: 'manual' });
  t.standIn.gateway.capture(t.standIn.paymentFor(payment.reference), 600);
  await t.request(payment, { type: 'cancel' });
  await expect.poll(() => t.load(payment)).toMatchObject({ status: 'succeeded', amountCaptured: 600 });
  expect(posts(t, '/void')).toEqual([]);
});

test('the sweep books voids and refunds from pages that shift, and the audit is then clean', async () => {
  const t = await engineAtMoyasar({ pageSize: 2, pagesShift: true });
  const { gateway, paymentFor } = t.standIn;
  const hold = { capture: 'manual' };
  const [sale, refunded, released, captured] = [await t.pay(), await t.pay(), await t.pay(hold), await t.pay(hold)];
  await t.request(released, { type: 'cancel' });
  await t.request(captured, { type: 'capture', amount: 600 });
  await t.workAfter(3 * DAY_MS);
  gateway.void(paymentFor(sale.reference));
  gateway.void(paymentFor(captured.reference));
  gateway.refund(paymentFor(refunded.reference), 250);

  const now = t.engine.now().getTime();
  await sweepAccount(t.engine, t.providerAccountId, { from: new Date(now - DAY_MS), to: new Date(now + DAY_MS) });
  expect(await Promise.all([sale, captured, refunded, released].map(t.load))).toMatchObject([
    { amountReversed: 1000 },
    { amountReversed: 600 },
    { amountRefunded: 250 },
    { status: 'canceled', amountReversed: 0 },
  ]);
  expect(await t.audit()).toMatchObject({ ...CLEAN, movements: 6 });
});

test("a stranger's payment with our reference in its metadata pays nothing", async () => {
  const t = await engineAtMoyasar();
  const { gateway } = t.standIn;
  const payment = await t.create({ source: await t.standIn.source('pays') });
  const source = { type: 'token', token: gateway.tokenize(CARDS.visa) };
  gateway.create({ amount: 1000, metadata: t.standIn.paymentFor(payment.reference).request.metadata, source });
  expect((await t.audit()).findings.listed).toMatchObject([{ kind: 'unknown_movement', reference: null }]);
  expect(await t.load(payment)).toMatchObject({ status: 'expired', amountCaptured: 0 });
});
