import { expect } from 'vitest';
import type { CreatePaymentRequest } from '@/lib/contract/requests';
import { MINUTE_MS, SECOND_MS } from '@/lib/domain/limits';
import type { Payment } from '@/lib/domain/payment';
import { isUnresolved } from '@/lib/domain/status';
import { fetchAction } from '@/lib/payments/attempts';
import { returnFromProvider } from '@/lib/payments/checkout-page';
import { startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import type { OperationCall } from '@/lib/providers/port';
import type { SourceKind, Variant } from './stand-in';

export const AMOUNT = 18_600;
export const CUSTOMER = { actor: 'customer', requestId: null } as const;
/** The gaps between a worker's passes. They reach past resends, a close, 3-D Secure's deadline and an overdue case. */
const GAPS_MS = [2 * SECOND_MS, ...[0.25, 0.25, 1, 5, 10, 1, 15, 5].map((minutes) => minutes * MINUTE_MS)];

export type Trial = Awaited<ReturnType<typeof startTrial>>;

/** One engine and one stand-in. No test waits for time: it puts the clocks forward, and fires deadlines by hand. */
export async function startTrial(variant: Variant) {
  const t = await startTestEngine({ standIn: await variant.start(), maxCallsPerSecond: 10_000 });
  const { engine, standIn, idle } = t;
  const passDeadline = takeOverDeadlines(t);

  async function load(payment: Payment) {
    await idle();
    const latest = await t.load(payment);
    await expectHonest(t, latest);
    return latest;
  }

  async function workAfter(ms: number) {
    const { gate } = await engine.accounts.get(t.providerAccountId);
    await expect.poll(() => gate.isAvailable).toBe(true);
    await t.workAfter(ms);
  }

  /** Takes the 3-D Secure step as the page would. */
  async function takeAction(payment: Payment) {
    const { action } = await fetchAction(engine, await t.load(payment), 1, CUSTOMER);
    return action;
  }

  /** Runs the worker until nothing is unresolved or the gaps run out. The customer answers any challenge as told. */
  async function settle(payment: Payment, decision: 'pass' | 'fail' | 'absent' = 'pass') {
    for (const gapMs of GAPS_MS) {
      let latest = await load(payment);
      const action = latest.status === 'requires_action' && decision !== 'absent' && (await takeAction(latest));
      if (action) {
        await standIn.decideChallenge(action, decision);
        await returnFromProvider(engine, latest.operations[0].id);
        latest = await load(payment);
      }
      if (!latest.operations.some(({ status }) => isUnresolved(status))) return latest;
      await workAfter(gapMs);
    }
    return load(payment);
  }

  const charge = async (source: SourceKind, request: Partial<CreatePaymentRequest> = {}) =>
    t.create({ amount: AMOUNT, source: await standIn.source(source), ...request });

  return {
    ...t,
    traits: t.parts.providers[standIn.provider].traits,
    ...{ load, workAfter, takeAction, settle, charge, passDeadline },
    /** Lets the worker take up what `tidy` put aside unresolved. */
    async resume() {
      await engine.database.pool.query(
        `UPDATE operations SET next_check_at = $1 WHERE status IN ('processing', 'requires_action', 'verifying')`,
        [engine.now()],
      );
      for (const gapMs of GAPS_MS) await workAfter(gapMs);
    },
    /** Ends a test, so that its payments ask the provider nothing during the next. */
    async tidy() {
      t.proxy.reset();
      await idle();
      await engine.database.pool.query(
        `UPDATE operations SET next_check_at = '2999-01-01' WHERE next_check_at < '2999-01-01';
         UPDATE payments SET due_at = '2999-01-01' WHERE due_at < '2999-01-01'`,
      );
    },
  };
}

/** Gives a function that fires the signal of every send that is out, as its deadline would. */
function takeOverDeadlines({ parts, standIn }: TestEngine) {
  const provider = parts.providers[standIn.provider];
  const { connect } = provider;
  let deadline = new AbortController();
  const out: Promise<unknown>[] = [];
  const bounded =
    (call: OperationCall): OperationCall =>
    (request, signal) => {
      const outcome = call(request, AbortSignal.any([signal, deadline.signal]));
      // Whether the call outlived the engine's own deadline.
      out.push(outcome.catch(() => {}).then(() => signal.aborted));
      return outcome;
    };
  provider.connect = (account) => {
    const adapter = connect(account);
    adapter.send = bounded(adapter.send.bind(adapter));
    adapter.prepare &&= bounded(adapter.prepare.bind(adapter));
    return adapter;
  };
  return async () => {
    const last = out.splice(0).at(-1);
    deadline.abort(new DOMException('The deadline passed', 'TimeoutError'));
    deadline = new AbortController();
    expect(await last, 'the call went on after its signal').toBe(false);
  };
}

/** What must hold at every moment: money has moved at most once, and whatever is said to be known is so. */
async function expectHonest({ standIn }: TestEngine, { reference, operations }: Payment) {
  const moved = await standIn.moved(reference);
  const amountsOf = (wanted: string) => moved.filter(({ kind }) => kind === wanted).map(({ amount }) => amount);
  expect(amountsOf('charge').length, 'charges at the provider').toBeLessThanOrEqual(1);
  expect(amountsOf('refund').length, 'refunds at the provider').toBeLessThanOrEqual(1);

  for (const { kind, status, amount, amountTaken } of operations) {
    const said = `a ${kind} that is ${status}`;
    const held = () => standIn.held(reference);
    const amounts = amountsOf(kind === 'refund' ? 'refund' : 'charge');
    if (status === 'succeeded') expect([amounts, await held()], said).toEqual([kind === 'void' ? [] : [amount], 0]);
    // Late money is the one thing that a failure may have moved, and then it is in the books.
    if (status === 'failed') expect(amounts, said).toEqual(amountTaken > 0 ? [amountTaken] : []);
    if (status === 'failed' && kind === 'charge') expect(await held(), said).toBe(0);
  }
}
