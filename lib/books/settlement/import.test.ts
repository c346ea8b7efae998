import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { testFolder } from '@/e2e/support/postgres';
import { DAY_MS } from '@/lib/domain/limits';
import { createEngine } from '@/lib/payments/engine';
import { startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { settlementFormat as moyasarFormat } from '@/lib/providers/moyasar/settlement-file';
import { settlementFormat as stripeFormat } from '@/lib/providers/stripe/settlement-file';
import { auditAccount } from '../audit';
import { chargeOutside, hint } from '../books.fixtures';
import { pullSettlements } from './daily';
import { type ImportOptions, importSettlement } from './import';

let t: TestEngine;
beforeEach(async () => {
  t = await startTestEngine();
});
afterEach(() => t.stop());

const always = { from: new Date(Date.now() - DAY_MS), to: new Date(Date.now() + DAY_MS) };
const pay = (amount = 10_000) => t.create({ source: 'tok_ok', amount });
const pull = (options?: ImportOptions, period = always) =>
  importSettlement(t.engine, t.providerAccountId, { period }, options);
const query = async (sql: string) => (await t.engine.database.pool.query(sql)).rows;
const openCases = () =>
  query(`SELECT detail ->> 'reason' AS reason, detail ->> 'references' AS reference FROM cases
         WHERE resolved_at IS NULL ORDER BY 1`);

async function balances() {
  const rows = await query(`SELECT account, sum(signed)::int FROM ledger_transfers,
    LATERAL (VALUES (debit, amount), (credit, -amount)) AS sides (account, signed) GROUP BY 1`);
  return Object.fromEntries(rows.map(({ account, sum }) => [account, sum]));
}

async function exported() {
  const { secretKey } = t.standIn.credentials(t.standIn.url) as { secretKey: string };
  const period = new URLSearchParams({ from: always.from.toISOString(), to: always.to.toISOString() });
  const headers = { authorization: `Bearer ${secretKey}` };
  return (await fetch(`${t.standIn.url}/v1/settlements.csv?${period}`, { headers })).text();
}

function importText(text: string, settlementFormat = t.parts.providers.sandbox?.settlementFormat) {
  const path = join(testFolder(), 'export.csv');
  writeFileSync(path, text);
  const engine = createEngine({
    ...t.parts,
    providers: { sandbox: { ...t.parts.providers.sandbox, settlementFormat } } as never,
  });
  return importSettlement(engine, t.providerAccountId, { path, name: 'export.csv', notation: { units: 'major' } });
}

test('four planted differences yield exactly those four cases, once', async () => {
  const [, never, twice, other] = [await pay(), await pay(), await pay(), await pay()];
  await t.sandbox.outside({ type: 'settle_never', reference: never.reference });
  await t.sandbox.outside({ type: 'settle_twice', reference: twice.reference });
  await t.sandbox.outside({ type: 'settle_other_amount', reference: other.reference });
  await chargeOutside(t, 'elsewhere');
  const four = [
    { reason: 'only_at_provider', reference: null },
    { reason: 'only_here', reference: never.reference },
    { reason: 'other_amount', reference: other.reference },
    { reason: 'twice', reference: twice.reference },
  ];
  expect(await pull()).toMatchObject({ lines: 5, matched: 2 });
  expect(await openCases()).toEqual(four);

  const before = await balances();
  expect((await pull()).cases).toEqual({});
  expect(await importText(await exported())).toMatchObject({ lines: 5, newLines: 0, booked: [] });
  expect([await openCases(), await balances()]).toEqual([four, before]);

  await t.sandbox.outside({ type: 'settle_late', reference: never.reference });
  expect(await pull()).toMatchObject({ newLines: 1, matched: 1, resolvedCases: 1 });
  expect(await openCases()).toEqual(four.toSpliced(1, 1));
});

test('fees, VAT and a payout leave the provider owing nothing, however many import at once', async () => {
  const payment = await pay();
  await t.sandbox.outside({ type: 'refund', reference: payment.reference, amount: 1000 });
  await hint(t, payment);
  await t.sandbox.outside({ type: 'payout', account: t.standIn.account, currency: 'SAR' });
  const csv = await exported();
  await Promise.all([
    importText(csv),
    importText(csv),
    pullSettlements(t.engine, {}, { signal: new AbortController().signal }),
  ]);
  expect(await balances()).toEqual({
    provider_balance: 0,
    sales: -10_000,
    refunds: 1000,
    fees: 240,
    fee_vat: 36,
    bank: 8724,
  });
  expect(await openCases()).toEqual([]);
  expect((await auditAccount(t.engine, t.providerAccountId, { since: new Date(0) })).findings.count).toBe(0);
});

test('a line that came before its transfer is matched by the next import, and its fee is booked once', async () => {
  const payment = await pay();
  await t.sandbox.outside({ type: 'refund', reference: payment.reference, amount: 1000 });
  expect((await pull()).cases).toEqual({ only_at_provider: 1 });
  await hint(t, payment);
  expect(await pull()).toMatchObject({ matched: 1, resolvedCases: 1, booked: [] });
});

test('a transfer is not overdue in a period that no import covered', async () => {
  await pay();
  expect((await pull({}, { from: always.from, to: new Date(always.from.getTime() + 1000) })).cases).toEqual({});
});

test('on a shared account, others’ lines are counted and cost nothing', async () => {
  await chargeOutside(t, 'elsewhere');
  await query('UPDATE provider_accounts SET shared = true');
  expect(await importText(await exported())).toMatchObject({ foreign: 1, booked: [] });
  expect(await openCases()).toEqual([]);
});

test('on a shared account, a chargeback of our own payment is still a case', async () => {
  const id = (await pay()).operations[0]?.providerId;
  await query('UPDATE provider_accounts SET shared = true');
  const csv = `payment_id,type,currency,amount,net_amount,vat,total_fee,transaction_date
${id},pay,SAR,100.00,100.00,0,0,2027-01-04 10:00
${id},chargeback,SAR,100.00,100.00,0,0,2027-01-04 11:00
theirs,chargeback,SAR,50.00,50.00,0,0,2027-01-04 11:00`;
  const { matched, foreign, cases } = await importText(csv, moyasarFormat);
  expect([matched, foreign, cases]).toEqual([1, 1, { only_at_provider: 1 }]);
});

test('a dry run, too many cases and a bad last row all leave nothing', async () => {
  await chargeOutside(t, 'elsewhere');
  expect((await pull({ dryRun: true })).cases).toEqual({ only_at_provider: 1 });
  await expect(pull({ maxCases: 0 })).rejects.toThrow('would open 1 cases');
  await expect(importText(`${await exported()}x,charge,y,y,,SAR,ten,0,0,2027-01-01\n`)).rejects.toThrow('Row 3');
  expect(
    await query('SELECT id FROM cases UNION SELECT id FROM ledger_transfers UNION SELECT kind FROM settlement_lines'),
  ).toEqual([]);
});

test('a row that is repeated, or comes back changed, is a case and is not booked again', async () => {
  await pay();
  const csv = await exported();
  expect((await importText(`${csv}${csv.split('\n')[1]}`)).cases).toEqual({ twice: 1 });
  expect((await importText(csv.replace('100.00', '99.00'))).cases).toEqual({ other_amount: 1 });
  expect(await balances()).toMatchObject({ fees: 220 });
});

test('lines with no id, which name only their payment, are paired by amount and counted', async () => {
  const payment = await pay();
  for (const amount of [500, 700, 500])
    await t.sandbox.outside({ type: 'refund', reference: payment.reference, amount });
  await hint(t, payment);
  const id = payment.operations[0]?.providerId;
  const row = (type: string, amount: string) => `${id},${type},SAR,${amount},${amount},0,0,2027-01-04 10:00\n`;
  const head = `payment_id,type,currency,amount,net_amount,vat,total_fee,transaction_date\n`;
  const first = head + row('pay', '100.00') + row('refund', '5.00') + row('installment', '1.00');
  expect(await importText(first, moyasarFormat)).toMatchObject({
    matched: 2,
    unknown: [{ category: 'installment', amount: 100 }],
  });
  const second = first + row('refund', '-5.00') + row('refund', '7.00');
  expect(await importText(second, moyasarFormat)).toMatchObject({ newLines: 2, matched: 2 });
  expect(await openCases()).toEqual([]);
  expect((await importText(second + row('refund', '7.00'), moyasarFormat)).cases).toEqual({ twice: 1 });
});

test('a converted charge is matched by what the customer paid', async () => {
  const id = (await pay()).operations[0]?.providerId;
  const csv = `balance_transaction_id,reporting_category,payment_intent_id,source_id,currency,gross,fee,net,created_utc,customer_facing_amount,customer_facing_currency
txn_1,charge,${id},ch_1,usd,26.66,1.00,25.66,2027-01-04 10:00:00,100.00,sar`;
  expect(await importText(csv, stripeFormat)).toMatchObject({
    matched: 1,
    booked: [
      { kind: 'conversion', currency: 'SAR', amount: 10_000 },
      { kind: 'conversion', currency: 'USD', amount: -2666 },
      { kind: 'fee', currency: 'USD', amount: 100 },
    ],
  });
});

test('fees are summed by the days that a statement has, in a zone that PostgreSQL reads otherwise', async () => {
  await query("UPDATE merchants SET time_zone = 'CET'");
  await importText(`id,type,source,currency,amount,fee,vat,at
a,charge,ch_a,SAR,100.00,1.00,0,2026-06-30T21:30:00Z
b,charge,ch_b,SAR,100.00,2.00,0,2026-06-30T22:30:00Z`);
  expect(await query("SELECT split_part(cause, ':', 3) AS day, amount::int FROM ledger_transfers ORDER BY 1")).toEqual([
    { day: '2026-06-30', amount: 100 },
    { day: '2026-07-01', amount: 200 },
  ]);
});
