import { afterAll, beforeAll, expect, test } from 'vitest';
import { hint } from '@/lib/books/books.fixtures';
import { startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { latestTrueNotice } from './assistance';
import { financeOperator, settled } from './desk.fixtures';
import { offeredMoves, submitMove } from './moves';
import { listNotes } from './notes';
import type { Operator } from './sessions';

let marra: TestEngine;
let operator: Operator;
beforeAll(async () => {
  marra = await startTestEngine();
  operator = await financeOperator(marra);
});
afterAll(() => marra.stop());

const pay = async (request = {}) => settled(marra, await marra.create({ source: 'tok_ok', ...request }));
/** From a page that shows `seen`. */
const send = async (seen, intent = {}, by = operator) =>
  submitMove(marra.engine, by, await marra.load(seen), {
    kind: 'refund',
    version: seen.version,
    amount: 300,
    reason: 'Arrived broken',
    withdraw: false,
    ...intent,
  });
const refunds = async (payment) => {
  await settled(marra, payment);
  return (await marra.moved(payment)).filter(([kind]) => kind === 'refund').map(([, amount]) => amount);
};

test('copies of one intent, at once and later, make one refund, one note and one log entry', async () => {
  const payment = await pay();
  const replies = await Promise.all(Array.from({ length: 8 }, () => send(payment)));
  replies.push(await send(payment), await send(payment, { withdraw: true }));
  expect(new Set(replies.map(({ operationId }) => operationId))).toEqual(new Set([expect.stringMatching(/^op_/)]));
  expect(await refunds(payment)).toEqual([300]);

  const { database } = marra.engine;
  expect(await listNotes(database, { paymentId: payment.id })).toMatchObject([
    { kind: 'refund', body: 'Arrived broken' },
  ]);
  const logged = await database.prisma.staffAction.findMany({ where: { paymentId: payment.id } });
  expect(logged).toMatchObject([{ action: 'payment.refunded', detail: { amount: 300 } }]);
});

test('a page that is out of date refunds nothing, and a fresh one does', async () => {
  const payment = await pay();
  await send(payment);
  expect(await send(payment, { amount: 200 })).toEqual({ problem: 'changed' });
  expect(await send(payment, {}, { ...operator, id: 'opr_colleague' })).toEqual({ problem: 'changed' });
  await send(await settled(marra, payment));
  expect(await refunds(payment)).toEqual([300, 300]);

  const overtaken = await pay();
  await marra.request(overtaken, { type: 'refund', amount: 300 });
  expect(await send(overtaken)).toEqual({ problem: 'changed' });
  expect(await refunds(overtaken)).toEqual([300]);
});

test('once an intent is withdrawn, its stuck copy cannot run', async () => {
  const payment = await pay();
  expect(await send(payment, { withdraw: true })).toEqual({ problem: 'withdrawn' });
  expect(await send(payment)).toEqual({ problem: 'changed' });
  expect(await refunds(payment)).toEqual([]);
});

test('a refusal leaves the key for the correction', async () => {
  const payment = await pay();
  expect(await send(payment, { amount: 1001 })).toEqual({ problem: 'amount_too_large' });
  expect(await send(payment, { reason: '٤٢٤٢ ٤٢٤٢ ٤٢٤٢ ٤٢٤٢' })).toEqual({ problem: 'card_number' });
  expect(await send(payment, { kind: 'capture' })).toEqual({ problem: 'not_allowed' });
  expect(await send(payment, { version: payment.version + 1 })).toEqual({ problem: 'changed' });
  await send(payment);
  expect(await refunds(payment)).toEqual([300]);
});

test('no second refund is offered or taken while one is in doubt', async () => {
  const payment = await pay();
  const { reference } = payment;
  const fault = await marra.sandbox.addFault({ type: 'drop_after', reference, call: 'any', count: 'always' });
  await send(payment);
  const inDoubt = await marra.load(payment);
  expect(await offeredMoves(marra.engine, inDoubt)).toEqual([]);
  expect(await send(inDoubt)).toHaveProperty('problem');
  await fault.release();
  expect(await refunds(payment)).toEqual([300]);
  expect(await offeredMoves(marra.engine, await marra.load(payment))).toEqual([{ kind: 'refund', most: 700 }]);
});

test('late money whose refund came back is no longer called returned, and is given back again once', async () => {
  const payment = await pay({ source: 'tok_declined' });
  for (const type of ['late_charge', 'refund_fails'] as const) {
    await marra.sandbox.outside({ type, reference: payment.reference });
    await hint(marra, payment);
    await settled(marra, payment);
  }
  const owing = await marra.load(payment);
  expect(await latestTrueNotice(marra.engine, owing)).toMatchObject({ notice: 'late_money' });
  expect(await offeredMoves(marra.engine, owing)).toEqual([{ kind: 'give_back', most: 1000 }]);

  await Promise.all([1, 2].map(() => send(owing, { kind: 'give_back', amount: null })));
  const repaid = await settled(marra, payment);
  expect((await marra.moved(payment)).map(([kind]) => kind)).toEqual(['charge', 'refund', 'refund_failure', 'refund']);
  expect(await offeredMoves(marra.engine, repaid)).toEqual([]);
});
