import { afterEach, beforeEach, expect, test } from 'vitest';
import { MAX_AMOUNT } from '@/lib/domain/money';
import { startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { hint } from '../books.fixtures';
import { ROWS_PER_FETCH } from '../csv';
import { journal } from './journal';
import { describeStatement, statementJson } from './report';
import { readStatement } from './statement';
import { ALWAYS, journalOf, periodOf, plant, statementOf, usedLines } from './statement.fixtures';

let t: TestEngine;
beforeEach(async () => {
  t = await startTestEngine();
});
afterEach(() => t.stop());

const paid = (request = {}) => t.create({ source: 'tok_ok', ...request });
const riyals = async (month: string, zone?: string) => (await statementOf(t, { month }, zone)).currencies[0];

test('a mixed history adds up to what the provider holds, and names what is unresolved', async () => {
  const [refunded, disputed, won, reversed] = [await paid(), await paid(), await paid(), await paid()];
  await t.request(refunded, { type: 'refund', amount: 300 });
  await t.request(refunded, { type: 'refund', amount: 300 });
  await t.sandbox.outside({ type: 'refund_fails', reference: refunded.reference });
  await t.sandbox.outside({ type: 'dispute', reference: disputed.reference, amount: 700 });
  await t.sandbox.outside({ type: 'dispute', reference: won.reference });
  await t.sandbox.outside({ type: 'dispute_won', reference: won.reference });
  await t.sandbox.outside({ type: 'reversal', reference: reversed.reference, amount: 400 });
  const late = (await t.attempt(await t.create(), 'tok_declined')).payment;
  await t.sandbox.outside({ type: 'late_charge', reference: late.reference });
  for (const payment of [refunded, disputed, won, reversed, late]) await hint(t, payment);
  await paid({ capture: 'manual', amount: 2500 });
  await t.create({ source: 'tok_3ds', amount: 1200 });

  const { currencies, openCases, isFinal } = await statementOf(t, ALWAYS);
  expect(usedLines(currencies[0])).toEqual({
    charge: [4, 4000n],
    refund: [2, -600n],
    refund_failure: [1, 300n],
    reversal: [1, -400n],
    dispute: [2, -1700n],
    dispute_return: [1, 1000n],
    suspense: [2, 0n],
  });
  const moved = await t.sandbox.movements();
  const isIn = (kind: string) => ['charge', 'refund_failure', 'dispute_return'].includes(kind);
  const closing = BigInt(moved.reduce((sum, { kind, amount }) => sum + (isIn(kind) ? amount : -amount), 0));
  const unresolved = { holds: { count: 1, amount: 2500n }, unknown: { count: 1, amount: 1200n }, inSuspense: 0n };
  expect(currencies).toMatchObject([{ currency: 'SAR', opening: 0n, closing, difference: 0n, ...unresolved }]);
  expect(openCases.map(({ kind }) => kind)).toEqual(['dispute', 'failed_refund', 'late_money']);
  expect(isFinal).toBe(false);
  expect((await journalOf(t, ALWAYS)).rows).toHaveLength(moved.length);

  expect(await statementOf(t, { month: '2020-01' })).toMatchObject({ currencies: [], openCases: [], isFinal: true });
  const stranger = await readStatement(t.engine.database, 'mer_other', periodOf(ALWAYS), new Date());
  expect(stranger).toMatchObject({ currencies: [], openCases: [] });
});

test.each([{ kind: 'gift' }, { credit: 'fees' }])('a transfer with %o fails the check', async (wrong) => {
  await plant(t, [
    { amount: 100, effectiveAt: '2025-01-10T00:00:00Z' },
    { amount: 7, effectiveAt: '2025-01-10T00:00:00Z', ...wrong },
  ]);
  const statement = await statementOf(t, { month: '2025-01' });
  expect(statement.currencies).toMatchObject([{ closing: 107n, difference: 7n }]);
  expect(describeStatement(statement)).toContain('do not add up: 0.07 SAR');
});

test.each([
  ['Asia/Riyadh', '2025-02-28T21:00Z', '2025-03-31T21:00Z', '+03:00', '+03:00'],
  ['America/New_York', '2025-03-01T05:00Z', '2025-04-01T04:00Z', '-05:00', '-04:00'],
])('March in %s is cut to the millisecond', async (zone, start, end, startOffset, endOffset) => {
  const times = [start, end].flatMap((edge) => [-1, 0].map((ms) => new Date(Date.parse(edge) + ms).toISOString()));
  await plant(
    t,
    times.map((effectiveAt, index) => ({ amount: 10 ** index, effectiveAt })),
  );

  expect(await Promise.all(['2025-02', '2025-03', '2025-04'].map((month) => riyals(month, zone)))).toMatchObject([
    { opening: 0n, closing: 1n },
    { opening: 1n, closing: 111n },
    { opening: 111n, closing: 1111n },
  ]);
  expect((await journalOf(t, { month: '2025-03' }, zone)).rows).toMatchObject([
    { posted_on: '2025-03-01', effective_at: `2025-03-01T00:00:00.000${startOffset}` },
    { posted_on: '2025-03-31', effective_at: `2025-03-31T23:59:59.999${endOffset}` },
  ]);
});

test('a month takes late transfers until it closes, and then they fall on the day that they were recorded', async () => {
  const effectiveAt = '2025-01-20T09:00:00Z';
  await plant(t, [{ amount: 1, effectiveAt, recordedAt: '2025-02-05T20:59:59.999Z' }]);
  const closed = await riyals('2025-01');
  expect(closed).toMatchObject({ closing: 1n, late: { count: 0 } });

  await plant(t, [
    { amount: 10, effectiveAt, recordedAt: '2025-02-05T21:00:00Z' },
    { amount: 100, effectiveAt, recordedAt: '2025-06-02T09:00:00Z' },
  ]);
  expect(await riyals('2025-01')).toEqual(closed);
  expect(await Promise.all(['2025-02', '2025-05', '2025-06', '2025-07'].map((month) => riyals(month)))).toMatchObject([
    { opening: 1n, closing: 11n, late: { count: 1, amount: 10n } },
    { opening: 11n, closing: 11n, late: { count: 0 } },
    { opening: 11n, closing: 111n, late: { count: 1, amount: 100n } },
    { opening: 111n, closing: 111n, late: { count: 0 } },
  ]);
  const firstDays = await statementOf(t, { from: '2025-02-01', to: '2025-02-05' });
  expect(firstDays.currencies).toMatchObject([{ opening: 1n, closing: 1n }]);
  expect((await journalOf(t, { month: '2025-02' })).rows).toMatchObject([
    { amount: '0.10', posted_on: '2025-02-06', effective_at: '2025-01-20T12:00:00.000+03:00' },
  ]);
});

test('sums stay exact beyond 2^53, and the journal has every row of many fetches', async () => {
  const count = 9_009;
  await plant(
    t,
    Array.from({ length: count }, () => ({ amount: MAX_AMOUNT, effectiveAt: '2025-01-10T00:00:00Z' })),
  );

  const statement = await statementOf(t, { month: '2025-01' });
  expect(JSON.parse(statementJson(statement)).currencies[0].closing).toBe('9008999999990991');
  expect(describeStatement(statement)).toMatch(/Closing balance +90089999999909\.91/);
  const { rows } = await journalOf(t, { month: '2025-01' });
  expect(count).toBeGreaterThan(ROWS_PER_FETCH);
  expect(new Set(rows.map((row) => row.ledger_id)).size).toBe(count);
});

test('the journal has ISO decimals, and text that a spreadsheet leaves as text', async () => {
  const orders = ['=1+1', '@SUM(A1)', 'a;-2', 'طلب "٧", قهوة'];
  const { id, reference } = await paid({ amount: 18_600, currency: 'KWD', order_id: orders[0] });
  await paid({ amount: 100, currency: 'JPY', order_id: orders[1] });
  await paid({ order_id: orders[2] });
  await paid({ order_id: orders[3] });

  const { bytes, rows } = await journalOf(t, ALWAYS);
  expect([...bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  expect(bytes.toString()).toContain(',"a;-2",');
  expect(rows).toMatchObject([
    {
      amount: '18.600',
      currency: 'KWD',
      order_id: "'=1+1",
      payment_id: id,
      debit: 'provider_balance',
      credit: 'sales',
    },
    { amount: '100', currency: 'JPY', order_id: "'@SUM(A1)" },
    { amount: '10.00', order_id: orders[2] },
    { order_id: orders[3] },
  ]);
  expect(rows[0]?.reference?.split(' ')).toEqual(reference.match(/.../g));
  expect(describeStatement(await statementOf(t, ALWAYS))).toMatch(
    /JPY.*Charges +1 +100\n.*KWD.*Charges +1 +18\.600\n/s,
  );
});

test('a journal keeps a long numeric order id as text', async () => {
  await paid({ order_id: '00123456789012345678' });
  expect((await journalOf(t, ALWAYS)).rows).toMatchObject([{ order_id: "'00123456789012345678" }]);
});

test('a journal is of one moment, and gives up its connection when its reader leaves', async () => {
  const { database } = t.engine;
  const readers = async () =>
    (
      await database.pool.query(
        `SELECT FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'FETCH%'`,
      )
    ).rowCount;
  await plant(t, [{ amount: 1, effectiveAt: '2025-01-10T00:00:00Z' }]);
  const pieces = journal(database, t.merchantId, periodOf({ month: '2025-01' }));
  await pieces.next();
  await plant(t, [{ amount: 2, effectiveAt: '2025-01-11T00:00:00Z' }]);

  expect(String((await pieces.next()).value).match(/2025-01-1\d,/g)).toEqual(['2025-01-10,']);
  expect(await readers()).toBe(1);
  await pieces.return(undefined);
  await expect.poll(readers, { timeout: 30_000 }).toBe(0);
});
