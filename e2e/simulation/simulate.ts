import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { bundle } from './bundle';
import { ORDERS_PER_WORLD, type Outcome } from './outcome';

const CACHE = join(import.meta.dirname, '../../node_modules/.cache');
/** Nearly all that a world allocates is garbage within it. */
const YOUNG_HEAP_MB = 192;

export interface Plan {
  /** Of the first world. The others count up from it. */
  seed: number;
  payments: number;
  threads?: number;
  isTraced?: boolean;
}

/** Runs worlds until the plan is done, or `onOutcome` answers "stop". Outcomes come in no fixed order. */
export async function simulate(plan: Plan, onOutcome: (outcome: Outcome) => 'stop' | 'go on'): Promise<void> {
  const worlds = Math.ceil(plan.payments / ORDERS_PER_WORLD);
  mkdirSync(CACHE, { recursive: true });
  const folder = mkdtempSync(join(CACHE, 'simulation-'));
  const program = join(folder, 'thread.mjs');
  let begun = 0;

  async function work(): Promise<void> {
    const thread = new Worker(program, {
      execArgv: [],
      env: {},
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    });
    try {
      while (begun < worlds) {
        thread.postMessage({ seed: plan.seed + begun++, isTraced: plan.isTraced });
        const [outcome] = await once(thread, 'message');
        if (onOutcome(outcome) === 'stop') begun = worlds;
      }
    } finally {
      await thread.terminate();
    }
  }

  try {
    await bundle(program);
    await Promise.all(Array.from({ length: Math.min(plan.threads ?? 1, worlds) }, work));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
