import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startTestEngine } from '@/lib/payments/engine.fixtures';
import { changeAndFollow } from '@/lib/payments/resolve';
import { openAccountCase } from '@/lib/store/cases';
import { dueAlerts } from '@/lib/worker/alerts';
import { caseSum } from './case-text';
import { askProvider, reassignCase, resolveCase } from './case-work';
import { CASES_PER_PAGE, findCase, listCases } from './cases';
import { named } from './desk.fixtures';
import { listHandovers } from './handovers';
import { listNotes } from './notes';
import { MAX_OPEN_COUNT, openCounts } from './open-counts';
import { createOperator } from './operators';
import { searchPayments } from './search';
import { MAX_REASON_CHARS } from './written';

const ME = 'me@shop.example';
const MANY = 100_000;

const marra = await startTestEngine();
const { engine, sandbox, merchantId } = marra;
const { database } = engine;
afterAll(marra.stop);

async function pay(source = 'tok_ok') {
  const created = await marra.create({ source });
  await expect.poll(async () => (await marra.load(created)).status, { timeout: 30_000 }).not.toBe('processing');
  return marra.load(created);
}

async function disputed() {
  const payment = await pay();
  const disputeId = await sandbox.outside({ type: 'dispute', reference: payment.reference, amount: 400 });
  const check = { type: 'check', operationId: payment.operations[0].id };
  await changeAndFollow(engine, payment, check, { actor: 'worker', requestId: null });
  return { payment, disputeId, opened: await findCase(database, (await marra.load(payment)).cases[0].id) };
}

test('asking the provider acts on its answer, in the operator’s name', async () => {
  const { payment, opened } = await disputed();
  expect(await askProvider(engine, opened)).toBe('no_news');
  await sandbox.outside({ type: 'dispute_won', reference: payment.reference });
  expect(await askProvider(engine, opened)).toBe('news');
  expect(await findCase(database, opened.id)).toMatchObject({ resolution: 'won', resolvedBy: null });
  const event = await database.prisma.event.findFirst({ where: { paymentId: payment.id, type: 'case.resolved' } });
  expect(event.actor).toBe('operator');
});

test('the case of an unknown outcome stays open, with the amount that we asked for', async () => {
  const opened = await findCase(database, (await pay('tok_wrong_amount')).cases[0].id);
  expect(await askProvider(engine, opened)).toBe('still_unknown');
  expect(await resolveCase(engine, opened, named(ME), { reason: 'Tired of it', evidence: 'None' })).toBe(
    'outcome_still_unknown',
  );
  expect((await findCase(database, opened.id)).resolvedAt).toBeNull();
  expect(caseSum(opened)).toEqual({ amount: 1000, currency: 'SAR' });
});

async function ofNoPayment() {
  const fields = { merchantId, kind: 'credentials', subject: 'account', detail: {}, owner: ME, openedAt: engine.now() };
  await openAccountCase(database, fields);
  return { opened: (await listCases(database, { state: 'open', kind: 'credentials' })).items[0] };
}

test.each([disputed, ofNoPayment])('a case needs a reason, and is resolved once (%#)', async (open) => {
  const { opened } = await open();
  const resolve = (reason) => resolveCase(engine, opened, named(ME), { reason, evidence: 'Ticket 7' });
  expect(await resolveCase(engine, opened, named(ME), { reason: 'Done', evidence: ' ' })).toBe('no_evidence');
  const refused = [' \u200f\n', 'x'.repeat(MAX_REASON_CHARS + 1), 'Card 4242 4242 4242 4242'];
  expect(await Promise.all(refused.map(resolve))).toEqual(['no_reason', 'long_reason', 'card_number']);
  const results = await Promise.all([1, 2].map(() => resolve(' Called\0them\r\nback \ud800')));
  expect(results.toSorted()).toEqual(['not_open', 'resolved']);
  expect(await findCase(database, opened.id)).toMatchObject({ resolvedBy: ME, resolution: 'Called them\nback \ufffd' });
  expect(await listNotes(database, { caseId: opened.id })).toMatchObject([{ kind: 'evidence', body: 'Ticket 7' }]);
  const logged = await database.prisma.staffAction.findMany({ where: { subject: opened.id } });
  expect(logged).toMatchObject([{ action: 'case.resolved', operatorEmail: ME }]);
});

test('an open case is handed only to an operator, who is told and keeps it', async () => {
  await createOperator({ email: ME, name: 'Me', role: 'support', password: 'twelve characters' }, database);
  const { opened } = await disputed();
  expect(await reassignCase(database, opened, named(ME), 'nobody@shop.example')).toBe('no_operator');
  const handover = { to: ME, by: 'lead@shop.example' };
  const reassign = () => reassignCase(database, opened, named(handover.by), ME);
  const results = await Promise.all([reassign(), reassign()]);
  expect(results.toSorted()).toEqual(['reassigned', 'same_owner']);
  expect(await listHandovers(database, opened.id)).toMatchObject([{ from: opened.owner, ...handover }]);
  for (const channel of await dueAlerts.claim(engine, 10)) await dueAlerts.handle(engine, channel);
  expect((await database.prisma.inboxMessage.findFirst({ where: { to: ME } })).text).toContain(opened.id);
  await resolveCase(engine, opened, named(ME), { reason: 'Lost', evidence: 'Ticket 8' });
  expect(await reassign()).toBe('not_open');
  expect((await findCase(database, opened.id)).owner).toBe(ME);
});

test('search finds a case by its id, and a payment by any id of its provider’s', async () => {
  const { payment, disputeId, opened } = await disputed();
  expect(await searchPayments(database, ` ${opened.id} `)).toEqual({ kind: 'case', id: opened.id });
  const declined = await pay('tok_declined');
  for (const [query, { id }] of [
    [disputeId, payment],
    [declined.operations[0].providerId, declined],
  ]) {
    expect(await searchPayments(database, query)).toMatchObject({ kind: 'found', payments: [{ id }] });
  }
});

describe('a long queue', () => {
  // Half are resolved, in runs that share a moment. One in 400 of each half is the busy owner's.
  beforeAll(async () => {
    await database.pool.query(
      `INSERT INTO cases (id, merchant_id, kind, subject, detail, owner, opened_at, resolved_at)
       SELECT 'case_0' || lpad(n::text, 6, '0'), $1, 'audit', n, '{}', CASE WHEN n % 800 < 2 THEN 'busy' ELSE 'idle' END,
         now(), CASE WHEN n % 2 = 1 THEN now() + n / 9000 * interval '1 second' END
       FROM generate_series(0, ${MANY - 1}) n`,
      [merchantId],
    );
    await database.pool.query('ANALYZE cases');
  }, 120_000);

  test.each(['open', 'resolved'])('pages through the %s cases in order, each once', async (state) => {
    const seen = [];
    let after = '';
    do {
      const page = await listCases(database, { state, owner: 'busy', after });
      seen.push(...page.items.map(({ id }) => Number(id.slice('case_'.length))));
      after = page.nextCursor;
    } while (after);
    const open = Array.from({ length: MANY / 800 }, (_, n) => n * 800);
    expect(seen).toEqual(state === 'open' ? open : open.map((n) => n + 1).reverse());
  });

  test('starts again at a cursor that names no case, and stops counting', async () => {
    const { items } = await listCases(database, { state: 'open', after: "case_'\0" });
    expect([items.length, items[0].id]).toEqual([CASES_PER_PAGE, 'case_0000000']);
    expect(await openCounts(database)).toEqual({ cases: MAX_OPEN_COUNT + 1, letters: 0 });
  });
});
