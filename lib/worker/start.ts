import type { Engine } from '@/lib/payments/engine';
import { dueAlerts } from './alerts';
import { runClaimLoop } from './claim-loop';
import { runJobLoop } from './job-loop';
import { JOBS } from './jobs';
import { dueOperations, lapsedPayments } from './resolver';
import { runTallyLoop } from './tally-loop';

export interface Worker {
  /** Claims nothing more, and resolves once the work in hand is done. */
  stop(): Promise<void>;
}

export function startWorker(engine: Engine): Worker {
  const stopping = new AbortController();
  const loops = Promise.all([
    runClaimLoop(engine, dueOperations, stopping.signal),
    runClaimLoop(engine, lapsedPayments, stopping.signal),
    runClaimLoop(engine, dueAlerts, stopping.signal),
    runJobLoop(engine, JOBS, stopping.signal),
    runTallyLoop(engine, stopping.signal),
  ]);
  return {
    async stop(): Promise<void> {
      stopping.abort();
      await loops;
    },
  };
}
