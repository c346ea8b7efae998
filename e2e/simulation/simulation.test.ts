import { beforeAll, expect, test } from 'vitest';
import { FAULTS } from './fault-kinds';
import type { Outcome } from './outcome';
import { describeFailure, Report } from './report';
import { type Plan, simulate } from './simulate';

/** Enough for the rarest kind of fault to strike several times, whatever a change to the engine does to the draws. */
const PAYMENTS = 5_000;
const TIMEOUT_MS = 1_800_000;

async function outcomesOf(plan: Plan) {
  const outcomes: Outcome[] = [];
  await simulate(plan, (outcome) => {
    outcomes.push(outcome);
    return 'go on';
  });
  return outcomes;
}

let outcomes: Outcome[];
const report = new Report();
beforeAll(async () => {
  outcomes = await outcomesOf({ seed: 1, payments: PAYMENTS });
  for (const outcome of outcomes) report.add(outcome);
}, TIMEOUT_MS);

test('no world breaks a rule', () => {
  expect(outcomes.filter(({ failure }) => failure).map(describeFailure)).toEqual([]);
});

test('every kind of fault struck, and every provider took payments', () => {
  expect(Object.keys(FAULTS).filter((fault) => !report.faults[fault])).toEqual([]);
  const payments = ['sandbox', 'stripe', 'moyasar'].map((provider) => report.totals[`Payments at ${provider}`]);
  expect(Math.min(...payments)).toBeGreaterThan(0);
  expect(payments.reduce((sum, count) => sum + count)).toBeGreaterThanOrEqual(PAYMENTS);
});

test.each(['sandbox', 'stripe', 'moyasar'])('a world at %s replays exactly, with none before it', async (provider) => {
  const first = outcomes.findLast(({ totals }) => totals[`Payments at ${provider}`]) as Outcome;
  const [again] = await outcomesOf({ seed: first.seed, payments: 1, isTraced: true });
  expect({ ...again, trace: null }).toEqual(first);
  expect(outcomes.filter(({ hash }) => hash === first.hash)).toHaveLength(1);
});
