import { randomUUID } from 'node:crypto';
import { afterAll, expect, test } from 'vitest';
import { startTestEngine } from '@/lib/payments/engine.fixtures';
import { openAccountCase } from '@/lib/store/cases';
import { CUSTOMER_MAIL } from '@/lib/store/queues';
import { adjustCase } from './adjustments';
import { openInquiry, resendNotice } from './assistance';
import { saveBranding } from './branding';
import { reassignCase, resolveCase } from './case-work';
import { decideOutcome, examine } from './deciding';
import { financeOperator, inDoubt, settled } from './desk.fixtures';
import { dismissLetters, reassignLetters, replayLetters, replayQueue } from './letter-work';
import { insertMerchant, updateMerchant } from './merchant-settings';
import { submitMove } from './moves';
import { addNote } from './notes';

const marra = await startTestEngine();
const { engine, merchantId } = marra;
const { database } = engine;
const { prisma, pool } = database;
const by = await financeOperator(marra);
afterAll(marra.stop);

const OWNER = 'owner@shop.example';
const WHY = { reason: 'Agreed', evidence: 'Ticket 7' };
const ADJUSTED = { resolution: 'A fee', adjustment: { direction: 'out', amount: 100, currency: 'SAR' } };
const DETAILS = { name: 'Another', timeZone: 'UTC' };
const TABLES = ['merchants', 'payments', 'cases', 'notes', 'dead_letters', 'ledger_transfers'];

const paid = async () => settled(marra, await marra.create({ source: 'tok_ok', customer: { email: OWNER } }));

async function paymentCase() {
  const payment = await paid();
  await openInquiry(engine, payment, { ...by, email: OWNER }, 'They called');
  return (await marra.load(payment)).cases[0];
}

async function accountCase() {
  const opened = { merchantId, kind: 'audit', subject: randomUUID(), detail: {}, owner: OWNER, openedAt: engine.now() };
  await openAccountCase(database, opened);
  return prisma.case.findFirst({ where: { subject: opened.subject } });
}

function letter() {
  const failed = { queue: CUSTOMER_MAIL.name, data: {}, lastError: 'Refused', attempts: 1, createdAt: new Date(0) };
  return prisma.deadLetter.create({ data: { id: randomUUID(), owner: OWNER, ...failed } });
}

async function doubt() {
  const about = await inDoubt(marra, await marra.create({ source: 'tok_wrong_amount' }));
  return { about, shown: (await examine(engine, about)).digest };
}

const refund = (payment) =>
  submitMove(engine, by, payment, { kind: 'refund', version: payment.version, amount: 1, reason: 'Broken' });
const decide = ({ about, shown }) =>
  decideOutcome(engine, about, { as: 'succeeded', shown, by, caseId: 'case_1', reason: 'Phoned' });

const contents = () =>
  Promise.all(TABLES.map(async (table) => (await pool.query(`SELECT * FROM ${table} ORDER BY id`)).rows));

test.each([
  ['payment.refunded', paid, refund],
  ['payment.receipt_resent', paid, (payment) => resendNotice(engine, payment, { version: payment.version, by })],
  ['payment.noted', paid, ({ id }) => addNote(database, { paymentId: id, merchantId }, by, 'They called')],
  ['case.opened', paid, (payment) => openInquiry(engine, payment, by, 'They called')],
  ['case.reassigned', accountCase, (open) => reassignCase(database, open, by, by.email)],
  ['case.resolved', paymentCase, (open) => resolveCase(engine, open, by, WHY)],
  ['case.resolved', accountCase, (open) => resolveCase(engine, open, by, WHY)],
  ['case.adjusted', paymentCase, (open) => adjustCase(engine, open, by, ADJUSTED)],
  ['case.adjusted', accountCase, (open) => adjustCase(engine, open, by, ADJUSTED)],
  ['letters.replayed', letter, (dead) => replayLetters(database, by, [dead])],
  ['letters.replayed', letter, ({ queue }) => replayQueue(database, by, queue)],
  ['letters.dismissed', letter, (dead) => dismissLetters(database, by, [dead], 'Sent by hand')],
  ['letters.reassigned', letter, (dead) => reassignLetters(database, by, [dead], by.email)],
  ['merchant.created', () => {}, () => insertMerchant(database, by, DETAILS)],
  ['merchant.updated', () => {}, () => updateMerchant(database, by, merchantId, DETAILS)],
  ['merchant.branded', () => {}, () => saveBranding(database, by, merchantId, { color: '#112233', logo: 'keep' })],
  ['payment.decided', doubt, decide],
])('%s takes effect only with its entry (%#)', async (action, prepare, act) => {
  const subject = await prepare();
  await engine.drain();
  const entries = () => prisma.staffAction.count({ where: { action } });
  const [before, entriesBefore] = [await contents(), await entries()];

  await pool.query('ALTER TABLE staff_actions ADD CONSTRAINT unwritable CHECK (false) NOT VALID');
  const failure = await act(subject).catch((error) => error);
  await pool.query('ALTER TABLE staff_actions DROP CONSTRAINT unwritable');
  expect(String(failure)).toContain('unwritable');
  expect(await contents()).toEqual(before);

  await act(subject);
  expect(await contents()).not.toEqual(before);
  expect(await entries()).toBe(entriesBefore + 1);
});

test('a letter that a colleague has just replayed gets no note of dismissal', async () => {
  const [replayed, open] = [await letter(), await letter()];
  await replayLetters(database, by, [replayed]);
  expect(await dismissLetters(database, by, [replayed, open], 'Sent by hand')).toBe(1);
  const notes = await prisma.note.findMany({ where: { deadLetterId: { in: [replayed.id, open.id] } } });
  expect(notes).toMatchObject([{ deadLetterId: open.id }]);
});
