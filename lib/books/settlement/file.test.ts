import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { testFolder } from '@/e2e/support/postgres';
import { settlementFormat as moyasar } from '@/lib/providers/moyasar/settlement-file';
import { settlementFormat as sandbox } from '@/lib/providers/sandbox/settlement-file';
import { settlementFormat as stripe } from '@/lib/providers/stripe/settlement-file';
import type { Notation } from './cells';
import { readSettlementFile } from './file';
import { workbook } from './workbook.fixtures';

async function read(content: string | Uint8Array, notation: Notation = {}, format = sandbox) {
  const path = join(testFolder(), 'export');
  writeFileSync(path, content);
  const lines = [];
  for await (const batch of readSettlementFile(path, format, notation)) lines.push(...batch);
  return lines.map(({ kind, amount, fee, vat, at }) => [kind, amount, fee, vat, at.toISOString()]);
}

const HEADER = 'id,type,source,currency,amount,fee,vat,at';
const CLEAN = `${HEADER}
a,charge,c1,KWD,1234.500,1.200,1.100,2027-02-01T21:30:00Z
b,refund,r1,SAR,-1020.10,0.20,0.03,2027-02-13T09:00:00Z
`;
const LINES = [
  ['charge', 1_234_500, 1200, 1100, '2027-02-01T21:30:00.000Z'],
  ['refund', -102_010, 20, 3, '2027-02-13T09:00:00.000Z'],
];
const dated = (first: string, second: string) =>
  CLEAN.replace('2027-02-01T21:30:00Z', first).replace('2027-02-13T09:00:00Z', second);

test.each(
  Object.entries({
    clean: CLEAN,
    'semicolons and decimal commas': CLEAN.replaceAll(',', ';').replaceAll('.', ',').replace('1234', '1.234'),
    'tabs in UTF-16': Buffer.from(`\ufeff${CLEAN.replaceAll(',', '\t')}`, 'utf16le'),
    'a byte-order mark and CRLF': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
    'a title, empty rows and totals': `Report; February\n\n${CLEAN},,,\n\nTotal,,,,214.40,1.40,1.13,\nMade on 1 March`,
    'other letter case': CLEAN.toUpperCase().replace('KWD', 'kwd'),
    'another column order': CLEAN.replace(/^(.+),(.+)$/gm, '$2,$1'),
    'brackets and thousands': CLEAN.replace('-1020.10', '"(1,020.10)"'),
    'Arabic digits': CLEAN.replace(/\d/g, (digit) => '٠١٢٣٤٥٦٧٨٩'.charAt(Number(digit))).replaceAll('.', '٫'),
    'days first, settled by a later row': dated('01/02/2027 21:30', '13/02/2027 09:00'),
    'months first': dated('2/1/27 9:30 PM', '2/13/27 9:00 AM'),
    'names of months': dated('1 فبراير 2027 21:30', '"Feb 13, 2027 12:00 +03:00"'),
    'a workbook': workbook([
      HEADER.split(','),
      [
        'a',
        'charge',
        'c1',
        'KWD',
        { number: '1234.5' },
        { number: '1.2' },
        { number: '1.1000000000000001' },
        { date: '46419.895833333336' },
      ],
      [
        'b',
        'refund',
        'r1',
        'SAR',
        { number: '-1020.1' },
        '0.20',
        { number: '2.9999999999999999E-2' },
        { date: '46431.375' },
      ],
    ]),
  }),
)('%s', async (_, content) => {
  expect(await read(content)).toEqual(LINES);
});

const one = (currency: string, amount: string, at = '2027-02-01') =>
  `${HEADER}\na,charge,c,${currency},${amount},0,0,${at}`;

test('what is ambiguous is refused by row, value and option, and the option settles it', async () => {
  await expect(read(one('KWD', '1.234'))).rejects.toThrow(/Row 2, column amount, “1.234”.*--decimal/);
  expect((await read(one('KWD', '1.234'), { decimal: 'point' }))[0]?.[1]).toBe(1234);
  expect((await read(one('KWD', '1.234'), { decimal: 'comma' }))[0]?.[1]).toBe(1_234_000);
  await expect(read(one('SAR', '1', '01/02/2027'))).rejects.toThrow(/Row 2, column at, “01\/02\/2027”.*--date-order/);
  expect((await read(one('SAR', '1', '01/02/2027'), { dateOrder: 'mdy' }))[0]?.[4]).toMatch('2027-01-02');
});

test.each([
  ['a fraction of a minor unit', one('JPY', '100.5'), 'not an amount'],
  ['a day that does not exist', one('SAR', '1', '2027-02-30'), 'not a date'],
  ['an unknown currency', one('XXX', '1'), 'not a currency'],
  ['two decimal marks', CLEAN.replace('0.20', '"0,20"'), 'Row 3, column fee'],
  ['two date orders', dated('13/02/2027', '02/13/2027'), 'Row 3, column at'],
  ['a bare decimal comma', one('SAR', '1,50'), 'more cells than the header'],
  ['a lost category', CLEAN.replace('refund', ''), 'Row 3, column type'],
  ['a missing column', CLEAN.replace('vat', 'tax'), 'lacks these columns: vat.'],
  ['an empty file', '', 'lacks these columns'],
  ['an open quotation mark', `${CLEAN}"c,charge`, 'Row 4 opens'],
  ['an endless line', CLEAN + ','.repeat(1_200_000), 'Row 4 is over'],
  ['a zip bomb', zipSync({ 'xl/workbook.xml': new Uint8Array(33 * 1024 * 1024) }, { level: 1 }), 'unpacks to over'],
  ['a cell in the far corner of a sheet', workbook([['far']], 'XFD1048576'), 'unpacks to over'],
  ['an archive that is no workbook', zipSync({ 'a.txt': strToU8('a') }), 'not an xlsx workbook'],
])('%s is refused', async (_, content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test('Moyasar’s units must be given, and its signs make no difference', async () => {
  const csv = (sums: string) =>
    `payment_id,type,currency,amount,net_amount,vat,total_fee,transaction_date\np,refund,SAR,${sums},2027-02-01`;
  const refund = [['refund', -1000, 100, 15, '2027-02-01T00:00:00.000Z']];
  await expect(read(csv('1000,1115,15,115'), {}, moyasar)).rejects.toThrow('--units');
  expect(await read(csv('1000,1115,15,115'), { units: 'minor' }, moyasar)).toEqual(refund);
  expect(await read(csv('-10.00,-11.15,-0.15,-1.15'), { units: 'major' }, moyasar)).toEqual(refund);
  await expect(read(csv('1000,900,15,115'), { units: 'minor' }, moyasar)).rejects.toThrow('column net_amount');
});

test('Stripe’s local times need their zone', async () => {
  const csv = `balance_transaction_id,reporting_category,payment_intent_id,source_id,currency,gross,fee,net,created
txn_1,fee,,,usd,-2.00,0.00,-2.00,2027-02-01 03:00:00`;
  await expect(read(csv, {}, stripe)).rejects.toThrow('--time-zone');
  expect(await read(csv, { timeZone: 'Asia/Riyadh' }, stripe)).toEqual([
    ['fee', 0, 200, 0, '2027-02-01T00:00:00.000Z'],
  ]);
});

test('a row of Stripe’s that charges for a dispute and moves nothing is a fee, as it is in the API', async () => {
  const csv = `balance_transaction_id,reporting_category,payment_intent_id,source_id,currency,gross,fee,net,created_utc
txn_1,dispute,pi_1,du_1,usd,0.00,15.00,-15.00,2027-01-04 10:00:00`;
  expect(await read(csv, {}, stripe)).toEqual([['fee', 0, 1500, 0, '2027-01-04T10:00:00.000Z']]);
});
