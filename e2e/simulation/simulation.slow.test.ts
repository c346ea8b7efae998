import { beforeAll, expect, test } from 'vitest';
import { FAULTS } from './fault-kinds';
import type { Outcome } from './outcome';
import { Report } from './report';
import { failuresIn, outcomesOf, TIMEOUT_MS } from './simulation.fixtures';

/** Enough for the rarest kind of fault to strike many times, whatever a change to the engine does to the draws. */
const PAYMENTS = 20_000;

let outcomes: Outcome[];
const report = new Report();
beforeAll(async () => {
  outcomes = await outcomesOf({ seed: 1, payments: PAYMENTS });
  for (const outcome of outcomes) report.add(outcome);
}, TIMEOUT_MS);

test('no world breaks a rule', () => {
  expect(failuresIn(outcomes)).toEqual([]);
});

test('every kind of fault struck, and every provider took payments', () => {
  expect(Object.keys(FAULTS).filter((fault) => !report.faults[fault])).toEqual([]);
  const payments = ['sandbox', 'stripe', 'moyasar'].map((provider) => report.totals[`Payments at ${provider}`]);
  expect(Math.min(...payments)).toBeGreaterThan(0);
  expect(payments.reduce((sum, count) => sum + count)).toBeGreaterThanOrEqual(PAYMENTS);
});
