import { afterEach, beforeEach, expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '@/lib/domain/limits';
import { createEngine } from '@/lib/payments/engine';
import { startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { auditAccount, MAX_LISTED } from './audit';
import { chargeOutside, hint, tamper } from './books.fixtures';

let t: TestEngine;
beforeEach(async () => {
  t = await startTestEngine();
});
afterEach(() => t.stop());

const paid = () => t.create({ source: 'tok_ok' });
const audit = (since = new Date(0), engine = t.engine) => auditAccount(engine, t.providerAccountId, { since });
const findings = async (since?: Date) =>
  (await audit(since)).findings.listed.map(({ kind, reference, subject }) => [kind, reference, subject]);

test('a mixed history is clean', async () => {
  const refunded = await paid();
  await t.request(refunded, { type: 'refund', amount: 300 });
  await t.request(refunded, { type: 'refund', amount: 200 });
  await t.sandbox.outside({ type: 'refund_fails', reference: refunded.reference });
  await t.request(await t.create({ source: 'tok_ok', capture: 'manual' }), { type: 'capture', amount: 600 });
  await t.request(await t.create({ source: 'tok_ok', capture: 'manual' }), { type: 'cancel' });
  await t.create({ source: 'tok_drop_after' });
  const [disputed, won, reversed] = [await paid(), await paid(), await paid()];
  await t.sandbox.outside({ type: 'dispute', reference: disputed.reference });
  await t.sandbox.outside({ type: 'dispute', reference: won.reference });
  await t.sandbox.outside({ type: 'dispute_won', reference: won.reference });
  await t.sandbox.outside({ type: 'reversal', reference: reversed.reference, amount: 400 });
  const late = (await t.attempt(await t.create(), 'tok_declined')).payment;
  await t.sandbox.outside({ type: 'late_charge', reference: late.reference });
  for (const payment of [refunded, disputed, won, reversed, late]) await hint(t, payment);
  await t.attempt(await t.load(late));

  expect(await t.moved(late)).toEqual([
    ['charge', 1000],
    ['refund', 1000],
    ['charge', 1000],
  ]);
  const movements = (await t.sandbox.movements()).length;
  expect(await audit()).toMatchObject({ movements, payments: 8, findings: { listed: [] }, unsettled: { listed: [] } });
});

test('a missing ledger row is found, from both sides', async () => {
  const [{ id, reference }] = [await paid(), await paid()];
  await tamper(t, `DELETE FROM ledger_transfers WHERE payment_id = '${id}'`);

  expect(await findings()).toEqual([
    ['missing_in_ledger', reference, 'charge'],
    ['payment_differs', reference, 'amount_captured'],
  ]);
});

test('one charge too many at the provider is found, even on a shared account', async () => {
  const { reference } = await paid();
  await chargeOutside(t, reference);
  await chargeOutside(t, 'till-7');
  expect(await findings()).toEqual([
    ['extra_charge', reference, 'charge'],
    ['unknown_movement', 'till-7', 'charge'],
  ]);

  await t.engine.database.prisma.providerAccount.updateMany({ data: { shared: true } });
  expect(await audit(new Date(0), createEngine(t.parts))).toMatchObject({
    foreignMovements: 1,
    findings: { count: 1, listed: [{ kind: 'extra_charge', reference }] },
  });
});

test.each([
  ['amount = 999', '999 SAR'],
  ["currency = 'USD'", '1000 USD'],
])('a ledger row with %s is found', async (change, ledger) => {
  const { reference } = await paid();
  await tamper(t, `UPDATE ledger_transfers SET ${change}`);

  const [first, second] = (await audit()).findings.listed;
  expect(first).toMatchObject({ kind: 'amount_differs', reference, provider: '1000 SAR', ledger });
  expect(second).toMatchObject({ kind: 'payment_differs', reference });
});

test.each([
  ['just now', 0],
  ['an hour ago', HOUR_MS],
])('a second sale that was booked %s and never happened is found', async (_when, ageMs) => {
  const { reference } = await paid();
  await tamper(
    t,
    `INSERT INTO ledger_transfers SELECT 'lt_2', merchant_id, payment_id, 'charge:ch_2', kind, 'ch_2', debit, credit,
       amount, currency, effective_at, recorded_at, provider_account_id FROM ledger_transfers`,
  );
  await t.workAfter(ageMs);

  expect(await findings()).toEqual(
    expect.arrayContaining([
      ['missing_at_provider', reference, 'charge'],
      ['paid_twice', reference, 'the payment'],
    ]),
  );
});

test('two refunds under one key are found', async () => {
  const payment = await paid();
  const first = await t.request(payment, { type: 'refund', amount: 100 });
  await t.request(payment, { type: 'refund', amount: 100 });
  await tamper(
    t,
    `UPDATE operations SET idempotency_key = (SELECT idempotency_key FROM operations WHERE id = '${first.operationId}')
     WHERE kind = 'refund'`,
  );

  expect(await findings()).toEqual([['key_reused', payment.reference, 'refund']]);
});

test('an outcome that is not saved yet, and news on its way, are reported apart until the news is overdue', async () => {
  const dying = createEngine({
    ...t.parts,
    store: {
      ...t.parts.store,
      commit: (changes) =>
        changes.transfers.length ? Promise.reject(new Error('cut')) : t.parts.store.commit(changes),
    },
  });
  const refunded = await paid();
  await t.sandbox.outside({ type: 'refund', reference: refunded.reference });
  const unsaved = await t.create();
  await t.on(dying).attempt(unsaved);

  expect(await t.moved(unsaved)).toEqual([['charge', 1000]]);
  expect(await audit()).toMatchObject({ findings: { count: 0 }, unsettled: { count: 2 } });
  await t.workAfter(HOUR_MS);
  expect(await findings()).toEqual([['missing_in_ledger', refunded.reference, 'refund']]);
});

test('money that moved for an outcome which is overdue is a finding', async () => {
  const { reference } = await t.create({ source: 'tok_wrong_amount' });
  expect(await audit()).toMatchObject({ findings: { count: 0 }, unsettled: { count: 1 } });
  await t.workAfter(HOUR_MS);
  expect(await findings()).toEqual([['missing_in_ledger', reference, 'charge']]);
});

test('payments made while it runs raise no alarm', async () => {
  let isPaying = true;
  const paying = Array.from({ length: 4 }, async () => {
    while (isPaying) await t.request(await paid(), { type: 'refund', amount: 100 });
  });
  const found = [];
  for (let movements = 0; movements < 300; ) {
    const result = await audit();
    found.push(...result.findings.listed);
    movements = result.movements;
  }
  isPaying = false;
  await Promise.all(paying);

  expect(found).toEqual([]);
});

test.each([
  ['a minute before', "- interval '1 minute'", -30_000],
  ['a minute after', "+ interval '1 minute'", 30_000],
  ['two days after', "+ interval '2 days'", DAY_MS],
])("a transfer recorded %s the provider's time is no finding when the period begins between", async (_, shift, ms) => {
  await paid();
  await tamper(t, `UPDATE ledger_transfers SET recorded_at = recorded_at ${shift}`);
  const since = new Date(Date.now() + ms);
  await t.workAfter(3 * DAY_MS);

  expect(await audit(since)).toMatchObject({ findings: { count: 0 }, unsettled: { count: 0 } });
});

test('findings over several pages are all counted, and only the first are listed', async () => {
  for (let batch = 0; batch < 11; batch++) {
    await Promise.all(Array.from({ length: 50 }, (_, index) => chargeOutside(t, `till-${batch}-${index}`)));
  }
  const { count, listed } = (await audit()).findings;

  expect([count, listed.length]).toEqual([550, MAX_LISTED]);
});
