import { expect, onTestFinished, test } from 'vitest';
import { decide, newPayment } from '@/lib/domain/decide';
import { ABSENT, CARD, CLOSED, DECLINED, inputOf, terms, UNKNOWN } from '@/lib/domain/decide.fixtures';
import type { Action, Changes } from '@/lib/domain/decision';
import { nextAttempt, type Payment } from '@/lib/domain/payment';
import { keyed, startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { Random } from '../runtime/random';
import { MINUTE } from '../runtime/time';
import { Tables } from './tables';

const STEPS = 600;

/** Makes changes from stale payments, used keys and taken orders, and spoils some so that a constraint must object. */
class Changer {
  now = new Date('2027-01-04T09:00:00Z');
  isSpoiled = false;
  /** Every version that was committed, newest last. */
  readonly versions: Payment[] = [];

  constructor(
    private readonly random: Random,
    private readonly ids: Pick<TestEngine, 'merchantId' | 'providerAccountId'>,
  ) {}

  next(step: number): Changes | null {
    const { random } = this;
    this.now = new Date(this.now.getTime() + random.duration(1, MINUTE));
    const known = random.chance(0.15) ? undefined : random.pick(this.versions.slice(-4));
    const action = known ? this.actionOn(known) : ({ type: 'create', charge: null } as const);
    const cause = keyed(`key ${random.chance(0.1) ? random.between(0, step) : step}`);
    const { changes } = decide(known ?? this.newPayment(step), { ...inputOf(action), cause }, this.now);
    this.isSpoiled = random.chance(0.1);
    return changes?.payment && this.isSpoiled ? this.spoiled(changes, changes.payment) : changes;
  }

  private newPayment(step: number): Payment {
    const { random, now } = this;
    const { merchantId, providerAccountId } = this.ids;
    const names = { id: `pay_${step}`, token: `t_${step}`, reference: `${random.between(1, 500)}` };
    const capture = random.pick(['manual', 'automatic'] as const);
    const expiresAt = new Date(now.getTime() + 5 * MINUTE);
    const orderId = `order ${random.between(1, 100)}`;
    return newPayment(terms({ merchantId, providerAccountId, ...names, capture, orderId, expiresAt }), now);
  }

  private actionOn(payment: Payment): Action {
    const { random } = this;
    const pending = payment.operations.find(({ resolvedAt }) => !resolvedAt);
    if (pending) {
      const { id: operationId, revision, kind, amount } = pending;
      const evidence = { amount, currency: 'SAR', account: 'shop', mode: 'sandbox' } as const;
      const isHeld = kind === 'charge' && payment.capture === 'manual';
      const yes = { kind: isHeld ? 'authorized' : 'succeeded', providerId: `p_${operationId}`, evidence } as const;
      const outcome = random.pick([
        yes,
        yes,
        yes,
        { ...DECLINED, providerId: yes.providerId },
        CLOSED,
        ABSENT,
        UNKNOWN,
      ]);
      return { type: 'answer', operationId, revision, call: 'send', outcome };
    }
    if (payment.status === 'succeeded') return { type: 'refund', amount: random.between(300, 700) };
    if (random.chance(0.2)) return { type: 'cancel' };
    if (payment.status === 'authorized') return { type: 'capture', amount: null };
    return { type: 'attempt', number: nextAttempt(payment), charge: CARD, notAfter: null, email: null, locale: null };
  }

  private spoiled(changes: Changes, payment: Payment): Changes {
    const [operation] = changes.operations;
    const copy = operation && { ...operation, id: `${operation.id}_copy`, providerId: null };
    return this.random.pick<Changes>([
      { ...changes, payment: { ...payment, amountRefunded: payment.amountCaptured + 1 } },
      { ...changes, payment: { ...payment, status: payment.status === 'succeeded' ? 'open' : 'succeeded' } },
      ...(copy?.kind === 'charge' ? [{ ...changes, operations: [...changes.operations, copy] }] : []),
    ]);
  }
}

test('the tables in memory answer as PostgreSQL does', async () => {
  const marra = await startTestEngine();
  onTestFinished(marra.stop);
  const { store } = marra.parts;
  const { merchantId, providerAccountId } = marra;
  const [tables, random] = [new Tables(), new Random(1)];
  const changer = new Changer(random, marra);
  const seen = new Set<string>();
  // A change that is both stale and spoiled may be turned down for either.
  const resultOf = async (commit: () => unknown) => {
    const result = await (async () => commit())().catch(() => 'refused');
    return changer.isSpoiled && result === 'lost' ? 'refused' : result;
  };
  const sorted = (rows: object[]) => rows.map((row) => Object.values(row).sort().join()).sort();

  for (let step = 0; step < STEPS; step++) {
    const changes = changer.next(step);
    if (!changes?.key) continue;
    const result = await resultOf(() => store.commit(changes));
    expect(await resultOf(() => tables.commit(changes)), `step ${step}`).toBe(result);
    seen.add(`${result} ${changes.payment?.version === 1 ? 'creation' : 'change'}`);

    const id = changes.paymentId;
    const payment = await store.loadPayment({ id });
    expect(tables.loadPayment({ id }), `step ${step}`).toEqual(payment);
    expect(tables.findKey(changes.key)).toEqual(await store.findKey(changes.key));
    expect(tables.versionsOf([id])).toEqual(await store.versionsOf([id]));
    if (!payment) continue;
    if (result === 'committed') changer.versions.push(payment);
    const { token, reference, orderId, operations } = payment;
    const order = { merchantId, orderId: `${orderId}` };
    expect(tables.findOrderPayment(order)).toBe(await store.findOrderPayment(order));
    for (const selector of [{ token }, { reference }]) expect(tables.loadPayment(selector)?.id).toBe(id);

    const operation = random.pick(operations);
    if (!operation) continue;
    const chargeProviderId = `p_${operation.id}`;
    const hints = random.pick([
      { chargeProviderId, reference },
      { chargeProviderId, operationId: operation.id },
    ]);
    expect(tables.findCharge(hints)).toEqual(await store.findCharge(providerAccountId, hints));
    const claim = { now: changer.now, until: new Date(changer.now.getTime() + 30 * MINUTE), limit: STEPS };
    const postponement = {
      operationId: operation.id,
      revision: operation.revision - random.between(0, 1),
      until: claim.now,
    };
    tables.postpone(postponement);
    await store.postpone(postponement);
    if (!random.chance(0.1)) continue;
    expect(sorted(tables.claimOperations(claim))).toEqual(sorted(await store.claimOperations(claim)));
    expect(sorted(tables.claimPayments(claim))).toEqual(sorted(await store.claimPayments(claim)));
  }
  expect(seen.size).toBe(6);
});
