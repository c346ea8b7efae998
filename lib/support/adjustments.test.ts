import { afterEach, beforeEach, expect, test } from 'vitest';
import { auditAccount } from '@/lib/books/audit';
import { hint } from '@/lib/books/books.fixtures';
import { importSettlement } from '@/lib/books/settlement/import';
import { ALWAYS, journalOf, statementOf, usedLines } from '@/lib/books/statement/statement.fixtures';
import { DAY_MS } from '@/lib/domain/limits';
import { sendNewPaymentsTo } from '@/lib/payments/connect-account';
import { startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { openAccountCase } from '@/lib/store/cases';
import { adjustCase, findAdjustment, readAdjustment, type TypedAdjustment } from './adjustments';
import { resolveCase } from './case-work';
import { listCases, type QueuedCase } from './cases';
import { named } from './desk.fixtures';

const BY = 'finance@shop.example';
const TYPED = { amount: '٢٫٥', currency: 'SAR', direction: 'out', reason: '=رسوم الاعتراض' };

let t: TestEngine;
beforeEach(async () => {
  t = await startTestEngine();
});
afterEach(() => t.stop());

const onlyCase = async (state: 'open' | 'resolved') =>
  (await listCases(t.engine.database, { state })).items[0] as QueuedCase;

function adjust(about: QueuedCase, typed: Partial<TypedAdjustment> = {}) {
  const reasoned = readAdjustment(about, { ...TYPED, ...typed });
  return typeof reasoned === 'string' ? reasoned : adjustCase(t.engine, about, named(BY), reasoned);
}

async function paymentCase(amount = 1000) {
  const payment = await t.create({ source: 'tok_ok', amount });
  await t.sandbox.outside({ type: 'dispute', reference: payment.reference, amount: 400 });
  await hint(t, payment);
  return onlyCase('open');
}

async function accountCase(detail = { account: t.providerAccountId }) {
  const opened = { merchantId: t.merchantId, subject: 'a line', detail, owner: BY };
  await openAccountCase(t.engine.database, { ...opened, kind: 'unknown_money', openedAt: new Date() });
  return onlyCase('open');
}

test.each([
  ['a payment', paymentCase, 350n],
  ['an account', accountCase, -250n],
])('the case of %s is adjusted once, however often it is submitted', async (_of, open, closing) => {
  const about = await open();
  const results = await Promise.all([adjust(about), adjust(about), adjust(about)]);
  expect(results.sort()).toEqual(['not_open', 'not_open', 'resolved']);
  expect(await adjust(about, { amount: '9' })).toBe('not_open');

  expect(await onlyCase('resolved')).toMatchObject({ resolvedBy: BY, resolution: TYPED.reason });
  expect(await findAdjustment(t.engine.database, about)).toEqual({ direction: 'out', amount: 250, currency: 'SAR' });
  const { currencies, openCases } = await statementOf(t, ALWAYS);
  expect(usedLines(currencies[0]).adjustment).toEqual([1, -250n]);
  expect([currencies, openCases]).toMatchObject([[{ closing, difference: 0n }], []]);
  const explained = { case_id: about.id, adjusted_by: BY, reason: `'${TYPED.reason}`, debit: 'adjustments' };
  expect((await journalOf(t, ALWAYS)).rows.at(-1)).toMatchObject(explained);
  const audit = await auditAccount(t.engine, t.providerAccountId, { since: new Date(0) });
  expect(audit).toMatchObject({ findings: { count: 0 }, unsettled: { count: 0 } });
});

test.each([paymentCase, accountCase])('a case that a colleague has resolved takes no adjustment (%#)', async (open) => {
  const about = await open();
  await resolveCase(t.engine, about, named('support@shop.example'), {
    reason: 'Nothing to book',
    evidence: 'The provider’s report',
  });
  expect(await adjust(about)).toBe('not_open');
  expect(await findAdjustment(t.engine.database, about)).toBeNull();
});

const addNewerAccount = () =>
  t.engine.database.prisma.providerAccount.create({
    data: { id: 'acc_newest', merchantId: t.merchantId, provider: 'sandbox', account: 'other', credentials: '' },
  });
const transfers = () => t.engine.database.prisma.ledgerTransfer.findMany();

test('an adjustment goes to the account that its case names, though the merchant has a newer one', async () => {
  await addNewerAccount();
  await adjust(await accountCase());
  expect(await transfers()).toMatchObject([{ providerAccountId: t.providerAccountId }]);
});

test('if its case names none, it goes to the account that takes new payments', async () => {
  await addNewerAccount();
  await t.engine.database.prisma.providerAccount.updateMany({ data: { connectedAt: new Date(0) } });
  await sendNewPaymentsTo(t.engine.database, t.providerAccountId);
  await adjust(await accountCase({}));
  expect(await transfers()).toMatchObject([{ providerAccountId: t.providerAccountId }]);
});

test("a payment's adjustment is not awaited in the settlement, and the month adds up with its fees and payout", async () => {
  await adjust(await paymentCase(50_000));
  await t.sandbox.outside({ type: 'payout', account: t.standIn.account, currency: 'SAR' });
  await t.create({ source: 'tok_ok', currency: 'JPY' });
  await t.workAfter(60 * DAY_MS);
  const period = { from: new Date(Date.now() - DAY_MS), to: t.engine.now() };
  expect((await importSettlement(t.engine, t.providerAccountId, { period })).cases).toEqual({});

  // The provider has paid out all the riyals that it held, so only the adjustment is left.
  const [yen, riyals] = (await statementOf(t, ALWAYS)).currencies;
  expect([yen, riyals]).toMatchObject([{ difference: 0n }, { closing: -250n, difference: 0n }]);
  expect(Object.keys(usedLines(riyals))).toEqual(['charge', 'dispute', 'fee', 'fee_vat', 'payout', 'adjustment']);
});

test('a case stays open if its transfer cannot be written', async () => {
  const about = await accountCase();
  const adjustment = { direction: 'in', amount: 0, currency: 'SAR' } as const;
  await expect(adjustCase(t.engine, about, named(BY), { adjustment, resolution: 'None' })).rejects.toThrow(
    'moves_money',
  );
  expect(await adjust(about, { direction: 'in', currency: 'KWD' })).toBe('resolved');
  expect((await statementOf(t, ALWAYS)).currencies).toMatchObject([{ currency: 'KWD', closing: 2500n }]);
});

test('a payment whose outcome is unknown, or an entry that is wrong, books nothing', async () => {
  await t.create({ source: 'tok_wrong_amount' });
  const about = await onlyCase('open');
  expect(await adjust(about)).toBe('outcome_still_unknown');
  const wrong = [{ currency: 'USD' }, { amount: '2,5' }, { direction: '' }, { reason: ' ' }];
  expect(wrong.map((typed) => adjust(about, typed))).toEqual([
    'no_currency',
    'ambiguous_comma',
    'no_direction',
    'no_reason',
  ]);
  expect(await t.engine.database.prisma.ledgerTransfer.count()).toBe(0);
  expect(await onlyCase('open')).toEqual(about);
});

test('a settled refund that we had not heard of is booked by the engine, and not adjusted as well', async () => {
  const payment = await t.create({ source: 'tok_ok' });
  await t.sandbox.outside({ type: 'refund', reference: payment.reference, amount: 250 });
  const period = { from: new Date(Date.now() - DAY_MS), to: new Date(Date.now() + DAY_MS) };
  await importSettlement(t.engine, t.providerAccountId, { period });
  const about = await onlyCase('open');
  expect(about.detail).toMatchObject({ reason: 'only_at_provider', references: payment.reference });

  expect(await adjust(about)).toBe('already_booked');
  expect((await t.load(payment)).amountRefunded).toBe(250);
  expect(await findAdjustment(t.engine.database, about)).toBeNull();
});
