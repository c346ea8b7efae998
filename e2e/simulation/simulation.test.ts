import { beforeAll, expect, test } from 'vitest';
import type { Outcome } from './outcome';
import { failuresIn, outcomesOf, TIMEOUT_MS } from './simulation.fixtures';

let outcomes: Outcome[];
beforeAll(async () => {
  outcomes = await outcomesOf({ seed: 1, payments: 1_000 });
}, TIMEOUT_MS);

test('no world breaks a rule', () => {
  expect(failuresIn(outcomes)).toEqual([]);
});

test.each(['sandbox', 'stripe', 'moyasar'])('a world at %s replays exactly, with none before it', async (provider) => {
  const first = outcomes.findLast(({ totals }) => totals[`Payments at ${provider}`]) as Outcome;
  const [again] = await outcomesOf({ seed: first.seed, payments: 1, isTraced: true });
  expect({ ...again, trace: null }).toEqual(first);
  expect(outcomes.filter(({ hash }) => hash === first.hash)).toHaveLength(1);
});
