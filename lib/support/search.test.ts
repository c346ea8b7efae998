import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createTestDatabase } from '@/e2e/support/database';
import { groupReference, referenceFrom } from '@/lib/domain/reference';
import { openDatabase } from '@/lib/store/database';
import { createMerchant } from '@/lib/store/merchants';
import { holdsCardNumber } from './card-numbers';
import { MAX_MATCHES, MAX_QUERY_CHARS, searchPayments } from './search';

const REFERENCE = referenceFrom('48217305916');
const SAUDI = { sa5: '+966501234567', sa4: '00966501234567', sa3: '966501234567', sa2: '+9660501234567' };
const BARE = { bare2: '0501234567', bare1: '501234567' };
const PHONES = { ...SAUDI, ...BARE, ae: '+971501234567', kw: '+96551234567', gb: '07911123456', de: '+4915112345678' };

const server = await createTestDatabase();
const database = openDatabase(server.url);
const search = (query) => searchPayments(database, query);
const idsFoundBy = async (query) => (await search(query)).payments?.map(({ id }) => id);

beforeAll(async () => {
  const provider = { name: 'sandbox', account: 'shop', credentials: {} };
  const owner = await createMerchant(database, 'secret', { name: 'Shop', timeZone: 'UTC', provider });
  const now = new Date();
  let serial = 0;
  const payment = (id, fields) => ({
    ...owner,
    ...{ id, token: id, keySeed: id, reference: referenceFrom(String(1e10 + serial++)), version: 1 },
    ...{ status: 'expired', flow: 'checkout', capture: 'automatic', currency: 'SAR', items: [], metadata: {} },
    ...{ amount: 100, amountCaptured: 0, amountRefunded: 0, expiresAt: now, createdAt: now, updatedAt: now },
    ...fields,
  });
  const many = (count, prefix, fields) =>
    Array.from({ length: count }, (_, n) => payment(`${prefix}${String(n).padStart(4, '0')}`, fields?.(n)));
  await database.prisma.payment.createMany({
    data: [
      payment('pay_main', { reference: REFERENCE, orderId: 'Order-77' }),
      payment('pay_twelve', { orderId: '202701040001' }),
      payment('pay_timestamp', { orderId: '20270104120001' }),
      payment('pay_arabic', { orderId: 'طلب-٤٢' }),
      payment('pay_shadow', { orderId: referenceFrom('55555555555') }),
      payment('pay_shadowed', { reference: referenceFrom('55555555555') }),
      ...many(MAX_MATCHES + 1, 'pay_retried', () => ({ orderId: 'retried' })),
      payment('pay_mail', { customerEmail: 'sara@example.com' }),
      ...Object.entries(PHONES).map(([name, customerPhone]) => payment(`pay_${name}`, { customerPhone })),
    ],
  });
  await database.prisma.idempotencyKey.createMany({
    data: [
      { key: '42424242-4242-4242-8242-42424242424a', paymentId: 'pay_main', scope: 'pay_main' },
      { key: 'shared-key', paymentId: 'pay_main', scope: 'pay_main' },
      { key: 'shared-key', paymentId: 'pay_twelve', scope: 'pay_twelve' },
    ].map((key) => ({ ...key, fingerprint: '', createdAt: now })),
  });
  await database.prisma.operation.create({
    data: {
      ...{ id: 'op_main', paymentId: 'pay_main', kind: 'charge', number: 1, status: 'failed', revision: 1 },
      ...{ amount: 100, amountTaken: 0, providerKey: 'key', sends: 1, sendState: 'ended', sendEndsAt: now },
      ...{ actionReleased: false, holdPossible: false, failureCode: 'card_declined', createdAt: now, resolvedAt: now },
      bankReference: '700412345678',
    },
  });
});

afterAll(async () => {
  await database.pool.end();
  await server.drop();
});

describe('a match', () => {
  test.each([
    [`المرجع ${groupReference(REFERENCE)}`, 'pay_main'],
    [' pay_main\n', 'pay_main'],
    ['\u2066op_main\u2069', 'pay_main'],
    ['Order-77', 'pay_main'],
    ['#Order-٧٧', 'pay_main'],
    ['42424242-4242-4242-8242-42424242424a', 'pay_main'],
    ['202701040001', 'pay_twelve'],
    ['٢٠٢٧ ٠١٠٤ ٠٠٠١', 'pay_twelve'],
    ['20270104120001', 'pay_timestamp'],
    ['طلب-٤٢', 'pay_arabic'],
    ['7004 1234 5678', 'pay_main'],
    [' Sara@Example.COM ', 'pay_mail'],
    ['Sara <sara@example.com>', 'pay_mail'],
    ['mailto:sara@example.com', 'pay_mail'],
    ['+965 5123 4567', 'pay_kw'],
    ['5123 4567', 'pay_kw'],
    ['+44 (0)7911 123456', 'pay_gb'],
    ['0044 7911-123456', 'pay_gb'],
    ['0151 12345678', 'pay_de'],
  ])('%j finds %s', async (query, id) => {
    expect(await idsFoundBy(query)).toEqual([id]);
  });

  const ids = (...groups) => groups.flatMap(Object.keys).map((name) => `pay_${name}`);

  test.each([
    '+966 50 123 4567',
    '00966501234567',
    '966501234567',
    '\u202a+٩٦٦ (٥٠) ١٢٣–٤٥٦٧\u202c',
    '+966 050 123 4567',
  ])('%j finds that country’s number however it was stored', async (query) =>
    expect(await idsFoundBy(query)).toEqual(ids(SAUDI, BARE)),
  );

  test.each(['050 123 4567', '٠٥٠١٢٣٤٥٦٧', '501234567', 'oh five oh one two three four five six seven'])(
    '%j names no country, and finds the number in any',
    async (query) => expect(await idsFoundBy(query)).toEqual([...ids(SAUDI, BARE), 'pay_ae']),
  );

  test('a phone number is not refused for having the digits of a card', async () => {
    expect(holdsCardNumber(PHONES.de)).toBe(true);
    expect(await idsFoundBy(PHONES.de)).toEqual(['pay_de']);
  });

  test('text that names several payments lists them all', async () => {
    expect(await idsFoundBy('shared-key')).toEqual(['pay_twelve', 'pay_main']);
    expect(await idsFoundBy(referenceFrom('55555555555'))).toEqual(['pay_shadowed', 'pay_shadow']);
  });

  test('a long list stops at its newest, and says so', async () => {
    const { payments, more } = await search('retried');
    expect([payments.length, payments[0].id, more]).toEqual([MAX_MATCHES, 'pay_retried0020', true]);
  });
});

describe('a miss', () => {
  test.each([
    [`9${REFERENCE.slice(1)}`, 'mistyped', 'wrong_digit'],
    [`84${REFERENCE.slice(2)}`, 'mistyped', 'digits_swapped'],
    [REFERENCE.slice(1), 'too_short', 'missing_digit'],
    [`${REFERENCE}7`, 'too_long', 'extra_digit'],
    [REFERENCE.match(/.../g).reverse().join(' '), expect.any(String), 'groups_reversed'],
  ])('%s offers the near match without opening it', async (query, reason, slip) => {
    expect(await search(query)).toMatchObject({ kind: 'missed', reason, near: [{ id: 'pay_main', slip }] });
  });

  test.each([
    [referenceFrom('99988877766'), 'unknown_reference'],
    ['482 173', 'too_short'],
    ['order-77', 'no_match'],
    ['ara@example.com', 'unknown_email'],
    ['0551234567', 'unknown_phone'],
    ['+966551234567', 'unknown_phone'],
    ['%', 'no_match'],
    ['pay_ma_n', 'no_match'],
    ["Order-77' OR '1'='1", 'no_match'],
    ['a\0b\ud800', 'no_match'],
  ])('%j is %s', async (query, reason) => {
    expect(await search(query)).toMatchObject({ kind: 'missed', reason, near: [] });
  });
});

test.each([
  [' \u200f ', 'empty'],
  ['4242424242424242', 'card_number'],
  ['5555-5555-5555-4444', 'card_number'],
  ['3782 822463 10005', 'card_number'],
  ['٤٢٤٢ ٤٢٤٢ ٤٢٤٢ ٤٢٤٢', 'card_number'],
  ['card 4242 4242 4242 4242 12/28', 'card_number'],
  ['four two '.repeat(8), 'card_number'],
])('%j is refused without asking the database', async (query, reason) => {
  expect(await searchPayments(null, query)).toEqual({ kind: 'refused', reason });
});

test('text that is longer than any id is refused', async () => {
  expect(await search('x'.repeat(MAX_QUERY_CHARS + 1))).toEqual({ kind: 'refused', reason: 'too_much_text' });
});
