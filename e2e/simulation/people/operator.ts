import type { Case } from '@/lib/domain/case';
import type { Action, Cause, Changes } from '@/lib/domain/decision';
import { HAND_OUTCOMES } from '@/lib/domain/hand-decision';
import type { Payment } from '@/lib/domain/payment';
import { reload } from '@/lib/payments/change';
import type { Engine } from '@/lib/payments/engine';
import { readProvider } from '@/lib/payments/read-provider';
import { changeAndFollow } from '@/lib/payments/resolve';
import { HOUR, MINUTE } from '../runtime/time';
import type { World } from '../world';

const CAUSE: Cause = { actor: 'operator', requestId: null };
const BY = 'operator@shop.example';

/** Someone in the console, who has no judgement at all: they try whatever a case offers, and Marra must refuse. */
export class Operator {
  constructor(private readonly world: World) {}

  notice({ paymentId, payment, operations, cases, events }: Changes): void {
    const { random, checker, faults } = this.world;
    for (const { id: operationId } of operations) {
      if (random.chance(0.02)) this.act(MINUTE, paymentId, async () => ({ type: 'check', operationId }));
    }
    for (const opened of cases) if (!opened.resolvedAt) this.work(paymentId, opened);
    for (const { type, operationId, detail } of events) {
      if (type !== 'operation.decided' || !payment || !operationId) continue;
      faults.count('decided_by_hand');
      if (detail.as === 'failed') checker.sawFailedByHand(payment.reference, operationId);
    }
  }

  private work(paymentId: string, { id: caseId, kind, operationId }: Case): void {
    const { random } = this.world;
    if (random.chance(0.5)) {
      this.act(HOUR, paymentId, async () => ({ type: 'resolve_case', caseId, by: BY, resolution: 'Looked into' }));
    }
    if (!operationId || (kind !== 'overdue' && kind !== 'mismatch')) return;
    for (const as of HAND_OUTCOMES.filter(() => random.chance(0.8))) {
      this.act(2 * HOUR, paymentId, async (engine, payment) => {
        const reading = await readProvider(engine, payment, operationId);
        return { type: 'decide_outcome', operationId, as, reading, by: BY, reason: 'A guess' };
      });
    }
  }

  private act(
    withinMs: number,
    paymentId: string,
    choose: (engine: Engine, payment: Payment) => Promise<Action>,
  ): void {
    const { scheduler, cluster, host, random } = this.world;
    scheduler.after(random.duration(10, withinMs), host, () =>
      cluster.run('web', async (engine) => {
        const payment = await reload(engine, paymentId);
        await changeAndFollow(engine, payment, await choose(engine, payment), CAUSE);
      }),
    );
  }
}
