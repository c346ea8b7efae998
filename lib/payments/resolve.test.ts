import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { decideChallenge } from '@/e2e/support/sandbox-control';
import { ACTION_WINDOW_MS, CHARGE_WINDOW_MS, DAY_MS, HOUR_MS } from '@/lib/domain/limits';
import type { Payment } from '@/lib/domain/payment';
import { fetchAction } from './attempts';
import { keyed, startTestEngine, type TestEngine } from './engine.fixtures';

const CUSTOMER = { actor: 'customer', requestId: null } as const;
const ONE_CHARGE = [['charge', 1000]];

let marra: TestEngine;
beforeAll(async () => {
  marra = await startTestEngine();
  return marra.stop;
});
afterEach(async () => {
  vi.restoreAllMocks();
  marra.proxy.reset();
  await marra.sandbox.clearFaults();
});

async function statusAfterWork(payment: Payment, ms = 2_000) {
  await marra.workAfter(ms);
  return (await marra.load(payment)).status;
}

async function challenged() {
  const { payment } = await marra.attempt(await marra.create(), 'tok_3ds');
  const { action } = await fetchAction(marra.engine, payment, 1, CUSTOMER);
  return { payment, approve: () => decideChallenge(action?.url ?? '', 'approve') };
}

test.each(['drop_before', 'drop_after', 'error_before', 'error_after', 'garbage', 'reply_lost', 'late'])(
  'tok_%s ends paid, with one charge and no failure on the way',
  async (fault) => {
    const payment = await marra.create({ source: `tok_${fault}` });
    expect(['verifying', 'succeeded']).toContain(payment.status);
    await expect.poll(() => statusAfterWork(payment)).toBe('succeeded');
    await marra.sandbox.clearFaults();
    expect(await marra.moved(payment)).toEqual(ONE_CHARGE);
  },
);

test('a reply that never comes is overtaken by a lookup', async () => {
  const payment = await marra.create();
  const hanging = marra.proxy.holdReply({ path: '/v1/charges', body: payment.reference });
  const paying = marra.attempt(payment);
  await hanging.answered;
  expect(await statusAfterWork(payment)).toBe('succeeded');
  expect((await paying).payment.status).toBe('succeeded');
  expect(await marra.moved(payment)).toEqual(ONE_CHARGE);
});

test('a request that lands after its key was closed moves nothing', async () => {
  const payment = await marra.create();
  const late = await marra.sandbox.addFault({ type: 'late', reference: payment.reference, count: 'always' });
  expect((await marra.attempt(payment)).payment.status).toBe('verifying');
  expect(await statusAfterWork(payment, CHARGE_WINDOW_MS)).toBe('open');
  await late.release();
  expect(await marra.moved(payment)).toEqual([]);

  await marra.attempt(await marra.load(payment));
  expect(await marra.moved(payment)).toEqual(ONE_CHARGE);
});

test('"not found" after a charge is never taken for "not charged"', async () => {
  const payment = await marra.create();
  const hidden = await marra.sandbox.addFault({ type: 'not_found', reference: payment.reference });
  await marra.attempt(payment);
  for (const ms of [1_000, CHARGE_WINDOW_MS, HOUR_MS]) expect(await statusAfterWork(payment, ms)).toBe('verifying');
  await hidden.release();
  expect(await statusAfterWork(payment, HOUR_MS)).toBe('succeeded');
  expect(await marra.moved(payment)).toEqual(ONE_CHARGE);
});

test('a wrong amount from the provider is never shown as paid', async () => {
  const payment = await marra.create({ source: 'tok_wrong_amount' });
  expect(await statusAfterWork(payment, 2 * HOUR_MS)).toBe('verifying');
});

test('a refund unknown for more than a day is still verifying and reserved, and on someone’s desk', async () => {
  const payment = await marra.create({ source: 'tok_ok' });
  const hidden = await marra.sandbox.addFault({ type: 'not_found', kind: 'refund', reference: payment.reference });
  await marra.request(payment, { type: 'refund', amount: 600 });
  await marra.workAfter(25 * HOUR_MS);

  const dayOld = await marra.load(payment);
  expect(dayOld.operations.find(({ kind }) => kind === 'refund')?.status).toBe('verifying');
  expect(dayOld.cases).toMatchObject([{ kind: 'overdue', owner: 'owner@shop.example', resolvedAt: null }]);
  expect((await marra.request(payment, { type: 'refund', amount: 600 })).refusal).toBe('amount_too_large');

  await hidden.release();
  await marra.workAfter(HOUR_MS);
  expect(await marra.load(payment)).toMatchObject({ amountRefunded: 600, cases: [{ resolution: 'succeeded' }] });
  expect(await marra.moved(payment)).toEqual([...ONE_CHARGE, ['refund', 600]]);
});

test('a hold that nobody captures is voided before it lapses', async () => {
  const payment = await marra.create({ source: 'tok_ok', capture: 'manual' });
  expect(await statusAfterWork(payment, 6 * DAY_MS)).toBe('authorized');
  expect(await statusAfterWork(payment, DAY_MS / 2)).toBe('expired');
  await expect(marra.sandbox.outside({ type: 'capture', reference: payment.reference })).rejects.toThrow();
  expect(await marra.moved(payment)).toEqual([]);
});

describe('expiry', () => {
  test('asks first: money taken unheard is paid', async () => {
    const payment = await marra.create();
    marra.proxy.cutReply({ count: Number.POSITIVE_INFINITY });
    await marra.attempt(payment);
    marra.proxy.reset();
    expect(await statusAfterWork(payment, HOUR_MS)).toBe('succeeded');
    expect(await marra.moved(payment)).toEqual(ONE_CHARGE);
  });

  test('during 3-D Secure is expired with no charge, or paid, and never both', async () => {
    const [slow, quick] = [await challenged(), await challenged()];
    await quick.approve();
    await marra.workAfter(HOUR_MS);
    await slow.approve();
    expect([(await marra.load(slow.payment)).status, await marra.moved(slow.payment)]).toEqual(['expired', []]);
    expect([(await marra.load(quick.payment)).status, await marra.moved(quick.payment)]).toEqual([
      'succeeded',
      ONE_CHARGE,
    ]);
  });
});

test('3-D Secure that is left unfinished frees the checkout for another card', async () => {
  const { payment, approve } = await challenged();
  expect(await statusAfterWork(payment, ACTION_WINDOW_MS)).toBe('open');
  await approve();
  expect(await marra.moved(payment)).toEqual([]);
});

describe('a commit that errors', () => {
  function failCommit(nth: number, { isWritten }: { isWritten: boolean }) {
    const { store } = marra.engine;
    const commit = store.commit;
    let count = 0;
    vi.spyOn(store, 'commit').mockImplementation(async (changes) => {
      if (++count !== nth) return commit(changes);
      if (isWritten) await commit(changes);
      throw new Error('Connection lost');
    });
  }

  test.each([true, false])(
    'is followed by no provider call (written: %s), and a resend charges once',
    async (isWritten) => {
      const [payment, cause] = [await marra.create(), keyed()];
      failCommit(1, { isWritten });
      await expect(marra.attempt(payment, 'tok_ok', cause)).rejects.toThrow('Connection lost');
      expect(marra.proxy.requests.filter(({ body }) => body.includes(payment.reference))).toEqual([]);

      await marra.workAfter(11_000);
      expect((await marra.attempt(payment, 'tok_ok', cause)).isReplay).toBe(isWritten);
      await expect.poll(() => statusAfterWork(payment)).toBe('succeeded');
      expect(await marra.moved(payment)).toEqual(ONE_CHARGE);
    },
  );

  test('after the charge leaves the outcome unknown, until a worker asks', async () => {
    const payment = await marra.create();
    failCommit(2, { isWritten: false });
    expect((await marra.attempt(payment)).payment.status).toBe('processing');
    expect(await statusAfterWork(payment)).toBe('succeeded');
    expect(await marra.moved(payment)).toEqual(ONE_CHARGE);
  });
});

test('a process that stalls past its send’s deadline does not send', async () => {
  const payment = await marra.create();
  const { store } = marra.engine;
  const commit = store.commit;
  vi.spyOn(store, 'commit').mockImplementationOnce(async (changes) => {
    const result = await commit(changes);
    vi.spyOn(marra.engine, 'now').mockReturnValue(new Date(marra.engine.now().getTime() + 11_000));
    return result;
  });
  expect((await marra.attempt(payment)).payment.operations[0]?.failureCode).toBe('provider_unavailable');
  expect(await marra.moved(payment)).toEqual([]);
});

test('a body that never ends is cut off at the deadline, and the charge is then found', async () => {
  const payment = await marra.create({ source: 'tok_never_ends' });
  expect([payment.status, await marra.moved(payment)]).toEqual(['succeeded', ONE_CHARGE]);
});
