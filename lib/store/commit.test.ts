import { randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { decide, newPayment } from '@/lib/domain/decide';
import { CARD, inputOf, terms } from '@/lib/domain/decide.fixtures';
import type { Action, Changes } from '@/lib/domain/decision';
import type { Payment, PaymentTerms } from '@/lib/domain/payment';
import { keyed, startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { newId } from '@/lib/platform/ids';

let marra: TestEngine;
beforeAll(async () => {
  marra = await startTestEngine();
  return marra.stop;
});

const commit = (changes: Changes) => marra.engine.store.commit(changes);
const sql = (text: string, values: unknown[] = []) => marra.engine.database.pool.query(text, values);

function changesOf(payment: Payment, action: Action, key?: string) {
  return decide(payment, { ...inputOf(action), cause: keyed(key) }, new Date()).changes as Changes & {
    payment: Payment;
  };
}

function creation(overrides: Partial<PaymentTerms> = {}, key?: string) {
  const { merchantId, providerAccountId } = marra;
  const unique = {
    id: newId('pay'),
    token: newId('t'),
    reference: randomUUID(),
    expiresAt: new Date(Date.now() + 60_000),
  };
  const payment = newPayment(terms({ merchantId, providerAccountId, ...unique, ...overrides }), new Date());
  return changesOf(payment, { type: 'create', charge: null }, key);
}

const attemptOn = (payment: Payment) =>
  changesOf(payment, {
    type: 'attempt',
    number: 1,
    charge: CARD,
    notAfter: null,
    email: 'a@shop.example',
    locale: 'ar',
  });

async function rowsOf(paymentId: string) {
  const count = async (table: string) =>
    (await sql(`SELECT 1 FROM ${table} WHERE payment_id = $1`, [paymentId])).rowCount;
  return {
    operations: await count('operations'),
    events: await count('events'),
    keys: await count('idempotency_keys'),
  };
}

test('a payment loads exactly as it was decided', async () => {
  const created = creation({
    description: '"قهوة" \\ 😀',
    items: [{ name: "a'b", quantity: 2, unitAmount: 500 }],
    metadata: { k: 'v' },
  });
  await commit(created);
  const attempted = attemptOn(created.payment);
  await commit(attempted);
  expect(await marra.load(created.payment)).toEqual(attempted.payment);
});

test('operations whose numbers tie load in one order, however many there are', async () => {
  const paid = await marra.create({ source: 'tok_ok' });
  for (let count = 0; count < 12; count++) await marra.request(paid, { type: 'refund', amount: 1 });
  await marra.idle();
  const { operations } = await marra.load(paid);
  expect(operations.map(({ kind, number }) => `${kind} ${number}`)).toEqual([
    'charge 1',
    ...Array.from({ length: 12 }, (_, index) => `refund ${index + 1}`),
  ]);
});

test('concurrent changes share a statement', async () => {
  await marra.idle();
  const query = vi.spyOn(marra.engine.database.pool, 'query');
  const results = await Promise.all(Array.from({ length: 50 }, () => commit(creation())));
  expect(new Set(results)).toEqual(new Set(['committed']));
  expect(query).toHaveBeenCalledTimes(1);
  query.mockRestore();
});

test('of two changes to one version one wins, and the other writes nothing', async () => {
  const created = creation();
  const { payment } = created;
  await commit(created);
  const results = await Promise.all([commit(attemptOn(payment)), commit(attemptOn(payment))]);
  expect(results.toSorted()).toEqual(['committed', 'lost']);
  expect(await rowsOf(payment.id)).toEqual({ operations: 1, events: 3, keys: 2 });
});

test('a used key, a taken order and a bad change each fail alone', async () => {
  await commit(creation({ orderId: 'taken' }, 'used'));
  const losers = [creation({}, 'used'), creation({ orderId: 'taken' }), creation({ amount: -1 })];
  const others = Array.from({ length: 10 }, () => creation());
  const [key, order, bad, ...rest] = await Promise.allSettled([...losers, ...others].map(commit));

  expect([key, order]).toMatchObject([{ value: 'lost' }, { value: 'lost' }]);
  expect(bad).toMatchObject({ reason: { constraint: 'amounts_in_order' } });
  expect(rest).toMatchObject(others.map(() => ({ value: 'committed' })));
  for (const { paymentId } of losers) expect(await marra.engine.store.loadPayment({ id: paymentId })).toBeNull();
});

test('a value that PostgreSQL refuses fails only its own read', async () => {
  await commit(creation({}, 'found'));
  const keys = ['found', 'no\0such'].map((key) => marra.engine.store.findKey(keyed(key).key));
  expect(await Promise.allSettled(keys)).toMatchObject([{ value: { key: 'found' } }, { reason: { code: '22021' } }]);
});

describe('PostgreSQL, as the second guard, refuses', () => {
  let paid: Payment;
  beforeAll(async () => {
    paid = await marra.create({ source: 'tok_ok' });
    await marra.request(paid, { type: 'refund', amount: 600 });
  });
  const copyOf = (kind: string, changed: string) => `
    INSERT INTO operations SELECT (jsonb_populate_record(o, '{"id": "op_copy", ${changed}}')).*
    FROM operations o WHERE payment_id = $1 AND kind = '${kind}'`;

  test.each([
    ['a second live attempt', copyOf('charge', '"number": 2'), /one_live_attempt/],
    ['an attempt number twice', copyOf('charge', '"status": "failed"'), /payment_id_kind_number/],
    [
      'refunds beyond the charge',
      copyOf('refund', '"number": 2, "status": "verifying", "next_check_at": "2027-01-04"'),
      /may not exceed/,
    ],
    ['a changed transfer', 'UPDATE ledger_transfers SET amount = 1 WHERE payment_id = $1', /append-only/],
    ['a deleted transfer', 'DELETE FROM ledger_transfers WHERE payment_id = $1', /append-only/],
    ['a deleted payment', 'DELETE FROM payments WHERE id = $1', /never deleted/],
    ['a deleted event', 'DELETE FROM events WHERE payment_id = $1', /append-only/],
    [
      'a change of a final status',
      "UPDATE payments SET status = 'open', amount_captured = 0, amount_refunded = 0 WHERE id = $1",
      /never changes/,
    ],
  ])('%s', async (_, statement, message) => {
    await expect(sql(statement, [paid.id])).rejects.toThrow(message);
  });
});
