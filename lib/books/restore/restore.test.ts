import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { STAND_INS } from '@/e2e/conformance/variants';
import { databaseFromDump, dumpDatabase } from '@/e2e/support/dump';
import { HOUR_MS, MINUTE_MS } from '@/lib/domain/limits';
import type { Payment } from '@/lib/domain/payment';
import { fetchAction } from '@/lib/payments/attempts';
import { reload } from '@/lib/payments/change';
import { returnFromProvider } from '@/lib/payments/checkout-page';
import { keyed, SECRET, startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { openDatabase } from '@/lib/store/database';
import { claimInstallation } from '@/lib/store/installation';
import { Pause } from '@/lib/store/pause';
import { createStore } from '@/lib/store/store';
import { resolveCase } from '@/lib/support/case-work';
import { named } from '@/lib/support/desk.fixtures';
import { dueOperations } from '@/lib/worker/resolver';
import { auditAccount } from '../audit';
import { restore } from './restore';

const CUSTOMER = { actor: 'customer', requestId: null } as const;

describe.each(STAND_INS)('a restored dump, with $provider', ({ provider, variants }) => {
  let t: TestEngine;
  const cleanups: (() => Promise<unknown>)[] = [];
  beforeAll(async () => {
    t = await startTestEngine({ standIn: await variants[0].start(), maxCallsPerSecond: 1_000 });
    await claimInstallation(t.engine.database, { mode: 'sandbox', secret: SECRET });
  });
  afterAll(async () => {
    for (const cleanup of cleanups.reverse()) await cleanup();
    await t.stop();
  });

  /** Takes the customer through their bank, where the provider asks for that. */
  async function finish(begun: Payment, decision: 'pass' | 'fail' = 'pass') {
    await expect.poll(async () => (await t.load(begun)).status).not.toBe('processing');
    const payment = await t.load(begun);
    const attempt = payment.operations.findLast(({ status }) => status === 'requires_action');
    if (attempt) {
      const { action } = await fetchAction(t.engine, payment, attempt.number, CUSTOMER);
      await t.standIn.decideChallenge(action, decision);
      await returnFromProvider(t.engine, attempt.id);
    }
    return t.load(payment);
  }
  const pay = async (payment: Payment, kind: 'pays' | 'declines' = 'pays') =>
    finish((await t.attempt(await t.load(payment), await t.standIn.source(kind))).payment);
  const charge = async (terms = {}, cause = keyed()) =>
    finish(await t.create({ source: await t.standIn.source('pays'), ...terms }, cause));

  async function restoreFrom(dump: string) {
    const copy = await databaseFromDump(dump);
    const database = openDatabase(copy.url);
    cleanups.push(copy.drop, () => database.pool.end());
    // Far enough on that no send can still be under way.
    const clock = { aheadMs: MINUTE_MS };
    const now = () => new Date(Date.now() + clock.aheadMs);
    const engine = t.newEngine({ database, store: createStore(database), now });
    return { engine, clock, isPaused: () => new Pause(database).isOn() };
  }

  test('finds all that it forgot, sends nothing, and moves no money twice', async () => {
    const [paidLater, untouched, heldLater] = [
      await t.create(),
      await t.create(),
      await t.create({ capture: 'manual' }),
    ];
    const [refunded, captured, voided] = [
      await charge(),
      await charge({ capture: 'manual' }),
      await charge({ capture: 'manual' }),
    ];
    const dump = await dumpDatabase(t.engine.database.pool.options.connectionString);

    await t.request(paidLater, { type: 'withdraw', number: 1 });
    await pay(paidLater, 'declines');
    await pay(paidLater);
    await pay(heldLater);
    const refund = { type: 'refund', amount: 300, isFinal: true } as const;
    await t.request(refunded, refund, keyed('the refund'));
    await t.request(captured, { type: 'capture', amount: 600 });
    await t.request(voided, { type: 'cancel' });
    const forgotten = await charge({}, keyed('the forgotten key'));
    const forgottenHold = await charge({ capture: 'manual' });
    const forgottenCapture = await charge({ capture: 'manual' });
    await t.request(forgottenCapture, { type: 'capture', amount: 700 });
    await t.request(forgottenCapture, refund);
    const challenged = await t.create({ source: await t.standIn.source('challenges') });
    const kept = [paidLater, heldLater, refunded, captured, voided, forgotten, forgottenHold, forgottenCapture];
    const truth = await Promise.all(kept.map(t.load));
    expect(truth.map(({ status }) => status).join(' ')).toBe(
      'succeeded authorized succeeded succeeded canceled succeeded authorized succeeded',
    );
    const moved = await t.standIn.moved();

    const { engine, clock, isPaused } = await restoreFrom(dump);
    expect(await isPaused()).toBe(true);
    // The first runs are cut short, each a little further on.
    for (const commits of [1, 3, 5]) {
      let left = commits;
      const commit = (changes) => (left-- > 0 ? engine.store.commit(changes) : Promise.reject(new Error('Killed')));
      const { errors } = await restore({ ...engine, store: { ...engine.store, commit } });
      expect([errors.length, await isPaused()]).toEqual([1, true]);
    }
    expect((await restore(engine)).errors).toEqual([]);
    expect(await isPaused()).toBe(false);
    const calls = (await engine.metrics.providerCalls.get()).values.map(({ labels }) => labels.call);
    expect(new Set(calls)).toEqual(new Set(['lookup', 'inspect']));

    for (const { id, reference, token, status, amountCaptured, amountRefunded, version } of truth) {
      const found = await engine.store.loadPayment({ reference });
      expect(found).toMatchObject({ id, token, status, amountCaptured, amountRefunded });
      expect(found?.version).toBeGreaterThan(version);
    }
    expect((await reload(engine, untouched.id)).status).toBe('expired');
    const cases = await engine.database.prisma.case.findMany({ where: { owner: 'owner@shop.example' } });
    expect(cases.map(({ kind, paymentId, detail }) => `${kind} ${paymentId} ${detail.reason}`).sort()).toEqual(
      [
        ...[forgotten, forgottenHold, forgottenCapture, challenged].map(({ id }) => `restored ${id} payment`),
        ...[refunded, forgottenCapture].map(({ id }) => `restored ${id} refund`),
      ].sort(),
    );

    const again = t.on(engine);
    const source = await t.standIn.source('pays');
    expect((await again.attempt(await reload(engine, paidLater.id), source)).refusal).toBe('attempt_not_available');
    expect((await again.attempt(await reload(engine, forgotten.id), source)).refusal).toBe('attempt_not_available');
    await expect(again.create({ source, amount: 999 }, keyed('the forgotten key'))).rejects.toThrow('key_conflict');
    expect(await again.create({ source }, keyed('the forgotten key'))).toMatchObject({ id: forgotten.id });
    expect((await again.request(refunded, refund, keyed('the refund'))).refusal).toBe('refund_in_progress');
    clock.aheadMs = 20 * MINUTE_MS;
    for (const row of await dueOperations.claim(engine, 100)) await dueOperations.handle(engine, row);
    expect(await t.standIn.moved()).toEqual(moved);
    clock.aheadMs = HOUR_MS / 2;
    const audit = await auditAccount(engine, t.providerAccountId, { since: new Date(0) });
    expect([audit.findings.listed, audit.unsettled.listed]).toEqual([[], []]);
  });

  test.runIf(provider === 'sandbox')('never reuses the key of a refund that it did not read back', async () => {
    const payment = await charge();
    const dump = await dumpDatabase(t.engine.database.pool.options.connectionString);
    await t.sandbox.addFault({ type: 'declined', reference: payment.reference, kind: 'refund' });
    const refund = { type: 'refund', amount: 300 } as const;
    for (const _ of ['fails', 'succeeds']) await t.request(payment, refund);

    const { engine } = await restoreFrom(dump);
    await restore(engine);
    const [opened] = (await reload(engine, payment.id)).cases;
    expect(
      await resolveCase(engine, opened, named('owner@shop.example'), {
        reason: 'The merchant knows',
        evidence: 'Their email',
      }),
    ).toBe('resolved');
    await t.on(engine).request(payment, refund);
    await expect.poll(async () => (await reload(engine, payment.id)).amountRefunded).toBe(600);
    expect((await t.moved(payment)).flat()).toEqual(['charge', 1000, 'refund', 300, 'refund', 300]);
  });

  test.runIf(provider === 'sandbox')('never reuses the key of a refund that left and came back', async () => {
    const payment = await charge();
    const dump = await dumpDatabase(t.engine.database.pool.options.connectionString);
    const refund = { type: 'refund', amount: 300 } as const;
    await t.request(payment, refund);
    await t.sandbox.outside({ type: 'refund_fails', reference: payment.reference });

    const { engine } = await restoreFrom(dump);
    await restore(engine);
    expect((await reload(engine, payment.id)).cases).toMatchObject([{ kind: 'failed_refund' }]);
    await t.on(engine).request(payment, refund);
    await expect.poll(async () => (await reload(engine, payment.id)).amountRefunded).toBe(300);
  });

  test('stays paused while the provider is silent, unless its account is skipped', async () => {
    const { engine, isPaused } = await restoreFrom(await dumpDatabase(t.engine.database.pool.options.connectionString));
    await t.proxy.stop();
    expect((await restore(engine)).errors).toMatchObject([{ providerAccountId: t.providerAccountId }]);
    expect(await isPaused()).toBe(true);
    await restore(engine, { skip: [t.providerAccountId] });
    expect(await isPaused()).toBe(false);
  });
});
