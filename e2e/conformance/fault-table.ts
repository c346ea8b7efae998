import { describe, expect, test } from 'vitest';
import type { FaultProxy, Match, Rule } from '@/e2e/support/fault-proxy';
import type { Action } from '@/lib/domain/decision';
import { CHARGE_WINDOW_MS, DAY_MS, MINUTE_MS } from '@/lib/domain/limits';
import type { Traits } from '@/lib/domain/outcome';
import type { Payment } from '@/lib/domain/payment';
import type { StandIn } from './stand-in';
import type { Trial } from './trial';

type Call = keyof StandIn['calls'];

/** Partial, because a whole amount could not move twice even if it were sent twice. */
const PART = 5_000;
const SILENCE_MS = 2 * DAY_MS;
const ERROR = '{"error":{"type":"api_error"},"type":"api_error"}';
const JSON_TYPE = { 'content-type': 'application/json' };

const FOLLOW_UPS: Partial<Record<Call, Action>> = {
  capture: { type: 'capture', amount: PART },
  void: { type: 'cancel' },
  refund: { type: 'refund', amount: PART, isFinal: true },
};

type Strike = (proxy: FaultProxy, match: Match) => Rule;

const before =
  (status: number, body: string): Strike =>
  (proxy, match) =>
    proxy.answer(match, status, { body, headers: JSON_TYPE });
const after =
  (status: number, body: string): Strike =>
  (proxy, match) =>
    proxy.rewriteReply(match, () => ({ status, body }));

/** Each strikes the first send. `arrives` is whether the provider got it. */
const FAULTS: [name: string, arrives: boolean, strike: Strike][] = [
  ['request cut', false, (proxy, match) => proxy.cutRequest(match)],
  ['reply cut', true, (proxy, match) => proxy.cutReply(match)],
  ['503 before acting', false, before(503, ERROR)],
  ['500 after acting', true, after(500, ERROR)],
  ['429', false, before(429, ERROR)],
  ['409 before acting', false, before(409, ERROR)],
  ['409 after acting', true, after(409, ERROR)],
  ['garbage after acting', true, after(200, '<html>OK')],
  ['JSON of the wrong shape before acting', false, before(200, '{"id":"x","status":"succeeded"}')],
  ['JSON of the wrong shape after acting', true, after(200, '[]')],
];

const kindOf = (call: Call) => (call === 'prepare' ? 'charge' : call);

/** Gets a payment ready, sets the fault, and makes the call. It returns once the call has met the fault. */
async function strikeCall(t: Trial, call: Call, strike: Strike) {
  const action = FOLLOW_UPS[call];
  const capture = call === 'refund' ? 'automatic' : 'manual';
  const ready = action && (await t.settle(await t.charge('pays', { capture })));
  if (ready) expect(ready.status).toBe(call === 'refund' ? 'succeeded' : 'authorized');

  const rule = strike(t.proxy, t.standIn.calls[call]);
  const requested = ready ? t.request(ready, action).then(({ payment }) => payment) : t.charge('pays');
  await Promise.race([rule.reached, requested]);
  await expect.poll(() => rule.requests, { message: 'the call met the fault' }).toHaveLength(1);
  return { rule, requested };
}

/** That the provider's side agrees has been checked each time that the payment was loaded. */
function expectEnd(t: Trial, payment: Payment, call: Call, end: 'succeeded' | 'failed' | 'unknown') {
  const operations = payment.operations.filter(({ kind }) => kind === kindOf(call));
  const open = payment.cases.filter(({ resolvedAt }) => !resolvedAt);
  if (end === 'unknown') {
    expect(operations).toMatchObject([{ status: 'verifying', sends: 1 }]);
    expect(open).toMatchObject([{ kind: 'overdue', operationId: operations[0].id, owner: t.engine.caseOwner }]);
    expect(payment.status).toBe(call === 'refund' ? 'succeeded' : 'verifying');
    return;
  }
  expect(operations).toMatchObject([{ status: end }]);
  expect(open).toEqual([]);
  const unpaid = end === 'failed' ? ['failed', 'expired'] : ['canceled'];
  expect(end === 'failed' || call === 'void' ? unpaid : ['succeeded']).toContain(payment.status);
  if (call === 'refund') expect(payment.amountRefunded).toBe(PART);
}

/** A request that never arrived is sent again if the provider would know it for a repeat. A charge can be closed. */
function endIfLost({ resendable }: Traits, call: Call) {
  if (resendable.includes(kindOf(call))) return 'succeeded';
  return kindOf(call) === 'charge' ? 'failed' : 'unknown';
}

export function faultTable(trial: () => Trial, calls: Call[]) {
  describe.each(calls)('%s', (call) => {
    test.each(FAULTS)('%s', async (_name, arrives, strike) => {
      const t = trial();
      const { requested } = await strikeCall(t, call, strike);
      expectEnd(t, await t.settle(await requested), call, arrives ? 'succeeded' : endIfLost(t.traits, call));
    });
    slowCalls(trial, call);
    longSilences(trial, call);
  });
}

const holdRequest: Strike = (proxy, match) => proxy.holdRequest(match);
const holdReply: Strike = (proxy, match) => proxy.holdReply(match);

function slowCalls(trial: () => Trial, call: Call) {
  test('a hang past the deadline', async () => {
    const t = trial();
    const { rule, requested } = await strikeCall(t, call, holdReply);
    await rule.answered;
    await t.passDeadline();
    expectEnd(t, await t.settle(await requested), call, 'succeeded');
  });

  test('a request that lands late', async () => {
    const t = trial();
    const { rule, requested } = await strikeCall(t, call, holdRequest);
    await t.passDeadline();
    const end = endIfLost(t.traits, call);
    expectEnd(t, await t.settle(await requested), call, end);

    rule.release();
    await rule.answered;
    expectEnd(t, await t.settle(await requested), call, end === 'unknown' ? 'succeeded' : end);
  });

  if (kindOf(call) !== 'charge') return;
  test('a request that lands after the close', async () => {
    const t = trial();
    const { rule, requested } = await strikeCall(t, call, holdRequest);
    // If the lookup is slow, a resend is due as soon as it ends.
    t.proxy.cutRequest({ ...t.standIn.calls[call], count: Number.POSITIVE_INFINITY });
    await t.passDeadline();
    const payment = await t.load(await requested);
    await t.workAfter(CHARGE_WINDOW_MS);
    expectEnd(t, await t.settle(payment), call, 'failed');

    rule.release();
    await rule.answered;
    await t.workAfter(5 * MINUTE_MS);
    expectEnd(t, await t.settle(payment), call, 'failed');
  });
}

/** Nothing can be learned for two days, which is longer than most providers keep a key. */
function longSilences(trial: () => Trial, call: Call) {
  test.each([
    ['arrived', holdReply],
    ['never arrived', holdRequest],
  ])('keys forgotten, of a request that %s', async (_name, strike) => {
    const t = trial();
    const { rule, requested } = await strikeCall(t, call, strike);
    if (strike === holdReply) await rule.answered;
    const outage = t.proxy.cutRequest({ count: Number.POSITIVE_INFINITY });
    await t.passDeadline();
    const payment = await t.load(await requested);
    outage.release();
    const hasMoved = (await t.moved(payment)).length > 0;
    await t.workAfter(SILENCE_MS);

    const settled = await t.settle(payment);
    if (kindOf(call) === 'charge') expectEnd(t, settled, call, hasMoved ? 'succeeded' : 'failed');
    else if (strike === holdReply) expectEnd(t, settled, call, 'succeeded');
    else expectEnd(t, settled, call, t.traits.keyLifetimeMs > SILENCE_MS ? endIfLost(t.traits, call) : 'unknown');

    // Had it been resent under a key that does not last, the first request would now run as a new one.
    await t.workAfter(SILENCE_MS);
    rule.release();
    await rule.answered;
    await t.settle(payment);
  });
}
