import { afterAll, beforeAll, expect, test } from 'vitest';
import { auditAccount } from '@/lib/books/audit';
import { DAY_MS } from '@/lib/domain/limits';
import { startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { decideOutcome, examine } from './deciding';
import { inDoubt, named, settled } from './desk.fixtures';

let marra: TestEngine;
// Like Moyasar's, these refunds are never sent a second time.
beforeAll(async () => {
  marra = await startTestEngine({ resendable: ['charge'] });
});
afterAll(() => marra.stop());

async function decide(about, as, shown?: string) {
  const ruling = { as, by: named('finance@shop.example'), caseId: 'case_1', reason: 'Phoned the provider' };
  shown ??= (await examine(marra.engine, about)).digest;
  return (await decideOutcome(marra.engine, about, { ...ruling, shown })).obstacle;
}

async function expectCleanAudit({ reference }) {
  const { findings } = await auditAccount(marra.engine, marra.providerAccountId, { since: new Date(0) });
  expect(findings.listed.filter((finding) => finding.reference === reference)).toEqual([]);
}

async function lostRefund() {
  const payment = await settled(marra, await marra.create({ source: 'tok_ok' }));
  const stuck = marra.proxy.holdRequest({ method: 'POST', path: '/v1/refunds' });
  const sending = marra.request(payment, { type: 'refund', amount: 400 });
  await stuck.reached;
  marra.proxy.cutEverything(true);
  marra.proxy.cutEverything(false);
  await sending;
  return { payment, stuck, about: await inDoubt(marra, payment) };
}

test('a lasting mismatch whose movement is right is marked as paid', async () => {
  const payment = await marra.create({ source: 'tok_wrong_amount' });
  const about = await inDoubt(marra, payment);
  expect(await decide(about, 'succeeded')).toBeNull();
  expect(await decide(about, 'succeeded')).toBe('changed');
  expect(await marra.load(payment)).toMatchObject({ status: 'succeeded', amountCaptured: 1000 });
  expect(await marra.moved(payment)).toEqual([['charge', 1000]]);
  await expectCleanAudit(payment);
});

test('a lost refund is failed by hand, and booked with a case when it lands days later', async () => {
  const { payment, stuck, about } = await lostRefund();
  expect(await decide(about, 'succeeded')).toBe('no_evidence');
  expect(await decide(about, 'failed')).toBeNull();
  await marra.workAfter(DAY_MS);
  stuck.release();
  await stuck.answered;
  await marra.workAfter(6 * DAY_MS);
  const { amountRefunded, cases } = await marra.load(payment);
  expect(amountRefunded).toBe(400);
  expect(cases.map(({ detail }) => detail.reason)).toContain('refund_after_hand');
  await expectCleanAudit(payment);
});

test('a decision is refused if the answer has changed since it was shown', async () => {
  const { payment, about } = await lostRefund();
  const { digest } = await examine(marra.engine, about);
  await marra.sandbox.outside({ type: 'refund', reference: payment.reference, amount: 400 });
  expect(await decide(about, 'failed', digest)).toBe('changed');
  expect(await decide(about, 'succeeded')).toBeNull();
  expect((await marra.load(payment)).amountRefunded).toBe(400);
  await expectCleanAudit(payment);
});

test('an answer that settles the outcome is acted on, and not overruled', async () => {
  const { payment, stuck, about } = await lostRefund();
  stuck.release();
  await stuck.answered;
  expect(await decide(about, 'failed')).toBe('changed');
  expect((await marra.load(payment)).operations[1].status).toBe('succeeded');
});

test('a charge that is failed while its provider is silent is refunded when it is found', async () => {
  const payment = await marra.create();
  const { reference } = payment;
  const silence = await marra.sandbox.addFault({ type: 'drop_after', reference, call: 'any', count: 'always' });
  await marra.attempt(payment);
  expect(await decide(await inDoubt(marra, payment), 'failed')).toBeNull();
  await silence.release();
  await marra.workAfter(DAY_MS);
  expect(await settled(marra, payment)).toMatchObject({ amountCaptured: 0 });
  expect(await marra.moved(payment)).toEqual([
    ['charge', 1000],
    ['refund', 1000],
  ]);
  await expectCleanAudit(payment);
});
