import { BY_WORKER } from '@/lib/domain/decision';
import { after } from '@/lib/domain/schedule';
import { reload } from '@/lib/payments/change';
import type { Engine } from '@/lib/payments/engine';
import { changeAndFollow } from '@/lib/payments/resolve';
import type { Claim } from '@/lib/store/claims';
import type { DueWork } from './claim-loop';

/** How long a dead worker's rows wait. A live one that takes longer is only joined by a second, harmlessly. */
const LEASE_MS = 12_000;

function claimOf(engine: Engine, limit: number): Claim {
  const now = engine.now();
  return { now, until: after(now, LEASE_MS), limit };
}

export const dueOperations: DueWork<{ paymentId: string; operationId: string }> = {
  name: 'operations',
  idleMs: 150,
  // Several providers' worth of calls in flight, so that one which hangs cannot take every place.
  maxRunning: 2_000,
  claim: (engine, limit) => engine.store.claimOperations(claimOf(engine, limit)),
  handle: async (engine, { paymentId, operationId }) =>
    changeAndFollow(engine, await reload(engine, paymentId), { type: 'check', operationId }, BY_WORKER),
};

export const lapsedPayments: DueWork<{ paymentId: string }> = {
  name: 'expiry',
  idleMs: 1_000,
  maxRunning: 500,
  claim: (engine, limit) => engine.store.claimPayments(claimOf(engine, limit)),
  handle: async (engine, { paymentId }) =>
    changeAndFollow(engine, await reload(engine, paymentId), { type: 'lapse' }, BY_WORKER),
};
