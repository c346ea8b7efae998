import { buffer } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { afterAll, describe, expect, test } from 'vitest';
import { ROWS_PER_FETCH } from '@/lib/books/csv';
import { toDecimalString } from '@/lib/domain/money';
import { groupReference } from '@/lib/domain/reference';
import { exportPayments } from './list-export';
import { readFilter } from './list-filter';
import { listPage, PAYMENTS_PER_PAGE } from './list-page';
import { searchByCard } from './search-by-card';
import { startSeeded } from './seeded.fixtures';

// Twenty-three hours apart, so that the two seldom agree on what day it is.
const { database, merchants, rows, stop } = await startSeeded({ 'Pacific/Auckland': 2_100, 'Pacific/Honolulu': 400 });
afterAll(stop);

const LOCAL_DAY = '(p.created_at AT TIME ZONE time_zone)::date';
const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
const [from, to] = [daysAgo(40), daysAgo(30)];
const idsOf = ({ payments }) => payments.map(({ id }) => id);
const page = (typed, cursor = {}) => listPage(database, readFilter(typed, merchants), cursor);
const exported = (typed) => buffer(exportPayments(database, readFilter(typed, merchants)));
const records = async (typed) => parse(await exported(typed), { bom: true, columns: true });

test.each([
  [{ status: 'failed' }, `status = 'failed'`],
  [{ status: 'succeeded', currency: 'KWD' }, `status = 'succeeded' AND currency = 'KWD'`],
  [{ merchant: merchants[1].id, status: 'expired' }, `time_zone = 'Pacific/Honolulu' AND status = 'expired'`],
  [{ has: 'refund' }, `EXISTS (SELECT FROM operations WHERE payment_id = p.id AND kind = 'refund')`],
  [{ has: 'dispute' }, 'amount_disputed > 0'],
  [{ has: 'open_case' }, 'EXISTS (SELECT FROM cases WHERE payment_id = p.id AND resolved_at IS NULL)'],
  [{ from, to }, `${LOCAL_DAY} BETWEEN '${from}' AND '${to}'`],
  [{ from: '1970-01-01', to: '2999-12-31', status: 'canceled' }, `status = 'canceled'`],
])('the pages and the export of %o hold each match once', async (typed, condition) => {
  const expected = await rows(
    `SELECT p.id FROM payments p JOIN merchants m ON m.id = merchant_id WHERE ${condition} ORDER BY p.id DESC`,
  );
  const pages = [await page(typed)];
  while (pages.at(-1).older) pages.push(await page(typed, pages.at(-1).older));

  expect(expected).not.toEqual([]);
  expect(pages.flatMap(idsOf)).toEqual(expected.map(({ id }) => id));
  expect((await records(typed)).map(({ payment_id }) => payment_id)).toEqual(pages.flatMap(idsOf));
  expect(pages[0].newer).toBeNull();
  for (const [at, { newer }] of pages.slice(1).entries()) expect(await page(typed, newer)).toEqual(pages[at]);
});

test('a page keeps its rows when one before it leaves the list, and going back ends on a full page', async () => {
  const typed = { currency: 'AED' };
  const first = await page(typed);
  const second = await page(typed, first.older);
  await rows(`UPDATE payments SET currency = 'QAR' WHERE id = $1`, [first.payments[0].id]);

  expect(await page(typed, first.older)).toEqual(second);
  expect((await page(typed, second.newer)).payments).toHaveLength(PAYMENTS_PER_PAGE);
});

test.each([
  [{ merchant: 'mer_gone' }, 'unknown_choice'],
  [{ status: "failed' OR true" }, 'unknown_choice'],
  [{ has: 'constructor' }, 'unknown_choice'],
  [{ from: '2027-02-30' }, 'bad_date'],
  [{ from: to, to: from }, 'backwards'],
])('the filter %o is refused', (typed, problem) => expect(readFilter(typed, merchants)).toBe(problem));

describe('the export', () => {
  test('has every row of several fetches, under a byte-order mark', async () => {
    const file = await exported({});
    expect([...file.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
    const all = parse(file, { bom: true, columns: true });
    expect(all.length).toBeGreaterThan(ROWS_PER_FETCH);
    expect(all).toHaveLength(2_500);
  });

  test('has the card that paid, though a later number was burned', async () => {
    const [paid] = await rows(
      `INSERT INTO operations
       SELECT (jsonb_populate_record(o, '{"id": "op_burned", "provider_key": "burned", "number": 50, "status": "failed",
         "amount_taken": 0, "provider_id": null, "last4": null, "failure_code": "not_received"}')).*
       FROM operations o WHERE kind = 'charge' AND status = 'succeeded' ORDER BY id LIMIT 1 RETURNING payment_id`,
    );
    const record = (await records({})).find(({ payment_id }) => payment_id === paid.payment_id);
    expect(record).toMatchObject({ card_last4: expect.stringMatching(/^'\d{4}$/), failure_code: '' });
  });

  test.each([
    ['=HYPERLINK("x","y")', `'=HYPERLINK("x","y")`],
    ['@SUM(A1)', "'@SUM(A1)"],
    ['  =1+A1', "'  =1+A1"],
    ['+966501234567', "'+966501234567"],
    ['20270104120001999', "'20270104120001999"],
    ['00123', "'00123"],
    ['12e3', "'12e3"],
    ['1/2', "'1/2"],
    ['a;=1\n=2', 'a;=1\n=2'],
    ['<b>طلب ٤٢</b>', '<b>طلب ٤٢</b>'],
  ])('writes %j as %j', async (text, cell) => {
    const [payment] = await rows(
      `UPDATE payments SET description = $1 WHERE id = (SELECT max(id) FROM payments WHERE amount_disputed > 0) RETURNING *`,
      [text],
    );
    expect((await records({ has: 'dispute' }))[0]).toMatchObject({
      description: cell,
      reference: groupReference(payment.reference),
      amount: toDecimalString(Number(payment.amount), payment.currency),
      card_last4: expect.stringMatching(/^'\d{4}$/),
    });
  });
});

describe('a search by card', async () => {
  const charged = await rows(`
    SELECT DISTINCT ON (time_zone, currency) p.id, last4, p.amount::int, currency, ${LOCAL_DAY}::text AS date,
      (${LOCAL_DAY} + 3)::text AS near, (${LOCAL_DAY} - 4)::text AS far
    FROM payments p JOIN merchants m ON m.id = merchant_id JOIN operations ON payment_id = p.id
    WHERE last4 IS NOT NULL AND currency IN ('SAR', 'KWD') AND ${LOCAL_DAY} <> (p.created_at AT TIME ZONE 'UTC')::date
    ORDER BY time_zone, currency, p.id`);
  const arabic = (text) => text.replace(/\d/g, (digit) => '٠١٢٣٤٥٦٧٨٩'[digit]).replace('.', '٫');

  test('reads the amount in its own currency and the date in its merchant’s zone', async () => {
    expect(charged).toHaveLength(4);
    for (const { id, last4, amount, currency, date, near, far } of charged) {
      const typed = { last4: `•••• ${arabic(last4)}`, amount: arabic(toDecimalString(amount, currency)), date };
      expect(await searchByCard(database, typed)).toMatchObject({ kind: 'found', payments: [{ id }] });
      expect(await searchByCard(database, { ...typed, date: near })).toMatchObject({
        kind: 'nearby',
        payments: [{ id }],
      });
      expect(await searchByCard(database, { ...typed, date: far })).toEqual({ kind: 'missed' });
      const tenTimes = toDecimalString(amount * 10, currency);
      expect(await searchByCard(database, { ...typed, amount: tenTimes })).toEqual({ kind: 'missed' });
    }
  });

  test('names every field that is wrong, without asking the database', async () => {
    expect(await searchByCard(null, { last4: '4242 4242 4242 4242', amount: '1,250', date: '' })).toEqual({
      kind: 'invalid',
      problems: { last4: 'not_four_digits', amount: 'ambiguous_comma', date: 'no_date' },
    });
  });
});
