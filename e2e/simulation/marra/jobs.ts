import { sweepAccount } from '@/lib/books/sweep';
import type { Changes } from '@/lib/domain/decision';
import type { Dispute } from '@/lib/domain/outcome';
import { presentMerchantEvent } from '@/lib/notify/events';
import type { Engine } from '@/lib/payments/engine';
import { followWebhook } from '@/lib/payments/follow-webhook';
import type { ChargeHints } from '@/lib/providers/port';
import type { WebhookJob } from '@/lib/store/provider-webhooks';
import { CALM_AT } from '../faults';
import { ACCOUNT_ID } from '../names';
import { MAX_DELAY_MS } from '../network';
import { START } from '../runtime/scheduler';
import { HOUR, MINUTE, SECOND } from '../runtime/time';
import type { World } from '../world';

const JOB_TIMEOUT_MS = 5 * MINUTE;
const SWEEP_AT = CALM_AT + MAX_DELAY_MS + HOUR;

type Swept = ChargeHints & ({ cause: string; amount: number } | Dispute);

/** In the place of pg-boss: each job is given to a worker until one has finished it. The handlers are Marra's. */
export class Jobs {
  constructor(private readonly world: World) {
    const period = { from: new Date(START - HOUR), to: new Date(SWEEP_AT) };
    this.enqueue(SWEEP_AT - START, (engine) => sweepAccount(engine, ACCOUNT_ID, period));
  }

  addProviderWebhook(job: WebhookJob): void {
    this.enqueue(this.world.random.duration(1, SECOND), (engine) => followWebhook(engine, job));
  }

  addMerchantEvents({ paymentId, announcements }: Changes): void {
    const { database, random, merchant, scheduler } = this.world;
    if (announcements.length === 0) return;
    for (const event of database.tables.payments.get(paymentId)?.merchantEvents.slice(-announcements.length) ?? []) {
      this.enqueue(random.duration(10, random.chance(0.1) ? HOUR : SECOND), async (engine) => {
        const resource = await presentMerchantEvent(engine, event);
        scheduler.after(0, merchant.host, () => merchant.receive(resource));
      });
    }
  }

  /** Answers the sweep's one statement: the places, from one, of the items that their payment does not know. */
  readonly newsAmong = (_statement: string, [, items]: [string, string]) => {
    const { database } = this.world;
    const isKnown = (item: Swept) => {
      const charge = database.tables.findCharge({ chargeProviderId: item.chargeProviderId });
      const payment = charge && database.tables.loadPayment({ id: charge.paymentId });
      if ('cause' in item)
        return payment?.booked.some(({ cause, amount }) => cause === item.cause && amount === item.amount);
      return payment?.disputes.some(
        ({ providerId, status }) => providerId === item.providerId && status === item.status,
      );
    };
    return database.query(() => ({
      rows: JSON.parse(items).flatMap((item: Swept, index: number) => (isKnown(item) ? [] : { n: index + 1 })),
    }));
  };

  private enqueue(delayMs: number, handle: (engine: Engine) => Promise<unknown>): void {
    const { scheduler, host } = this.world;
    scheduler.after(delayMs, host, () => {
      const retry = scheduler.after(JOB_TIMEOUT_MS, host, () => this.enqueue(0, handle));
      this.world.cluster.run('worker', handle, () => {
        retry.run = null;
      });
    });
  }
}
