import { afterAll, beforeAll, expect, test } from 'vitest';
import { chargeOutside, hint, tamper } from '@/lib/books/books.fixtures';
import { keyed, startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { settled } from '../desk.fixtures';
import { proofDocument } from './document';
import { CHECKS, gatherProof } from './proof';

let marra: TestEngine;
beforeAll(async () => {
  marra = await startTestEngine();
});
afterAll(() => marra.stop());

const pay = async (source = 'tok_ok') => settled(marra, await marra.create({ source }));
const prove = async (payment) => gatherProof(marra.engine, await marra.load(payment));

test('repeats on both hops are listed, under one key each, and moved money once', async () => {
  const cause = keyed();
  const request = { source: 'tok_ok', order_id: '<b>7</b>', customer: { email: 'payer@shop.example' } };
  marra.proxy.cutRequest({ method: 'POST', path: '/v1/charges' });
  const payment = await settled(marra, await marra.create(request, cause));
  await marra.create(request, cause);

  const proof = await prove(payment);
  expect(proof.verdict).toBe('once');
  const page = await proofDocument(proof, 'finance@shop.example', 'en');
  const times = (text) => page.split(text).length - 1;
  expect([cause.key.key, payment.operations[0].providerKey, 'Repeat:', '(send 2)'].map(times)).toEqual([2, 1, 1, 1]);
  expect(page).toContain('&lt;b&gt;7');
  expect([payment.token, payment.keySeed, 'payer@', 'tok_ok'].map(times)).toEqual([0, 0, 0, 0]);
});

test('a decline moved nothing, until the provider takes it late and gives it back', async () => {
  const payment = await pay('tok_declined');
  expect((await prove(payment)).verdict).toBe('never');
  await marra.sandbox.outside({ type: 'late_charge', reference: payment.reference });
  expect((await prove(payment)).verdict).toBe('not_proven');
  await hint(marra, payment);
  expect((await prove(await settled(marra, payment))).verdict).toBe('returned');
});

const silence = ({ reference }) => marra.sandbox.addFault({ type: 'garbage', reference, call: 'any', count: 'always' });

test.each([
  ['a second charge under the reference', ({ reference }) => chargeOutside(marra, reference), ['booked', 'one_charge']],
  ['a refund that is not booked', ({ reference }) => marra.sandbox.outside({ type: 'refund', reference }), ['booked']],
  [
    'a ledger row that was changed',
    ({ id }) => tamper(marra, `UPDATE ledger_transfers SET amount = 999 WHERE payment_id = '${id}'`),
    ['booked', 'confirmed'],
  ],
  ['a silent provider', silence, ['answered']],
  [
    'a key that stands for two operations',
    async (payment) => {
      await marra.request(payment, { type: 'refund', amount: 1 });
      await settled(marra, payment);
      await tamper(marra, `UPDATE operations SET idempotency_key = 'shared' WHERE payment_id = '${payment.id}'`);
    },
    ['one_per_key'],
  ],
  [
    'a refund that is pending',
    async (payment) => {
      await marra.sandbox.addFault({ type: 'pending', kind: 'refund', reference: payment.reference });
      await marra.request(payment, { type: 'refund', amount: 1 });
    },
    ['settled'],
  ],
])('it is not proven with %s', async (_, spoil, failing) => {
  const payment = await pay();
  await spoil(payment);
  const { verdict, holds } = await prove(payment);
  expect(CHECKS.filter((name) => !holds[name])).toEqual(failing);
  expect(verdict).toBe('not_proven');
});

test('nor if the payment moves on while the provider is asked', async () => {
  const payment = await pay();
  await marra.request(payment, { type: 'open_case', owner: 'finance@shop.example' });
  expect(await gatherProof(marra.engine, payment)).toMatchObject({ verdict: 'not_proven', holds: { complete: false } });
});
