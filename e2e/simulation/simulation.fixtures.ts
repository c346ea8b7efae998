import type { Outcome } from './outcome';
import { describeFailure } from './report';
import { type Plan, simulate } from './simulate';

export const TIMEOUT_MS = 1_800_000;

export async function outcomesOf(plan: Plan) {
  const outcomes: Outcome[] = [];
  await simulate(plan, (outcome) => {
    outcomes.push(outcome);
    return 'go on';
  });
  return outcomes;
}

export const failuresIn = (outcomes: Outcome[]) => outcomes.filter(({ failure }) => failure).map(describeFailure);
