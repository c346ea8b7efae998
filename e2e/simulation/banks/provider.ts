import { CALM_AT } from '../faults';
import { MAX_FREEZE_MS } from '../marra/cluster';
import { ACCOUNT_ID, WEBHOOK_SECRET } from '../names';
import type { Letter, Reply, Server } from '../network';
import { Host } from '../runtime/scheduler';
import { MINUTE, SECOND } from '../runtime/time';
import type { World } from '../world';
import { type Bank, MEDDLINGS } from './bank';
import { moyasarBank } from './moyasar';
import { sandboxBank } from './sandbox';
import { stripeBank } from './stripe';

const BANKS = { sandbox: sandboxBank, stripe: stripeBank, moyasar: moyasarBank };
const BANK_WEIGHTS = { sandbox: 7, stripe: 1, moyasar: 2 };
const MAX_OUTAGE_MS = 40 * MINUTE;
const MAX_MEDDLING_DELAY_MS = 30 * MINUTE;
const WEBHOOK_TIMEOUT_MS = 10 * SECOND;

/** What all providers have in common: outages, webhooks, and things done behind Marra's back. */
export class Provider implements Server {
  readonly bank: Bank;
  private readonly machine = new Host('provider');
  private outage = { until: 0, isSilent: false };

  constructor(private readonly world: World) {
    this.bank = BANKS[world.random.weighted(BANK_WEIGHTS)](world);
  }

  get isRefusingConnections(): boolean {
    return this.world.scheduler.now < this.outage.until && !this.outage.isSilent;
  }

  host(): Host {
    return this.machine;
  }

  serve(letter: Letter): Promise<Reply | null> {
    return this.world.scheduler.now < this.outage.until ? new Promise(() => {}) : this.bank.serve(letter);
  }

  /** Runs on the provider's machine, and so by its clock. */
  later(delayMs: number, act: () => void): void {
    this.world.scheduler.after(delayMs, this.machine, act);
  }

  /** Draws the troubles of a new payment. */
  watch(reference: string): void {
    const { faults, random, scheduler } = this.world;
    if (faults.strikes('outage')) {
      const until = Math.min(scheduler.now + random.duration(SECOND, MAX_OUTAGE_MS), CALM_AT);
      this.outage = { until, isSilent: random.chance(0.5) };
    }
    for (const fault of MEDDLINGS) {
      const meddle = this.bank.meddlings[fault];
      if (!meddle || !faults.isDue(fault)) continue;
      this.later(random.duration(200, MAX_MEDDLING_DELAY_MS), () => meddle(reference) && faults.count(fault));
    }
  }

  /** Tries once, so a webhook that is dropped is lost for good. */
  notify(body: string): void {
    const { faults, checker, scheduler } = this.world;
    const post = (secret: string) => {
      const letter = { method: 'POST', path: `/api/webhooks/${this.bank.name}/${ACCOUNT_ID}` };
      const signed = { ...letter, ...this.bank.sign(body, secret) };
      return this.world.network.send('webhook', this.world.cluster, signed, AbortSignal.timeout(WEBHOOK_TIMEOUT_MS));
    };
    const isAllWell = scheduler.now > CALM_AT + MAX_FREEZE_MS;
    void post(WEBHOOK_SECRET).then((reply) => {
      if (isAllWell && reply?.status !== 200) checker.report('error', `A good webhook got ${reply?.text}`);
    });
    if (!faults.strikes('webhook_unsigned')) return;
    void post('whsec_of_someone_else').then((reply) => reply && checker.heardOfUnsignedWebhook(reply.text));
  }
}
