import { createHash } from 'node:crypto';
import { setImmediate as nextRealTurn } from 'node:timers/promises';
import { presentPayment } from '@/lib/contract/present';
import { Provider } from './banks/provider';
import { Checker } from './checker/checker';
import { Faults } from './faults';
import { Cluster } from './marra/cluster';
import { Database } from './marra/database';
import { Jobs } from './marra/jobs';
import { Network } from './network';
import { ORDERS_PER_WORLD, type Outcome } from './outcome';
import { Merchant } from './people/merchant';
import { Operator } from './people/operator';
import { enter } from './runtime/globals';
import { Random } from './runtime/random';
import { type Host, Scheduler, START } from './runtime/scheduler';
import { DAY } from './runtime/time';

/** Long enough for a hold to lapse, and for the week's watch over a failure. */
const END = START + 10 * DAY;
/** Many times what the busiest world needs. One that goes beyond it is in a loop. */
const MAX_STEPS = 2_000_000;

/** One small installation with its merchant, provider and customers. All that happens in it follows from its seed. */
export class World {
  readonly scheduler = new Scheduler();
  /** For what happens on no machine. */
  readonly host = this.scheduler.host;
  readonly network = new Network(this);
  readonly database = new Database(this);
  readonly merchant = new Merchant(this);
  readonly random: Random;
  readonly faults: Faults;
  readonly provider: Provider;
  readonly checker: Checker;
  readonly jobs: Jobs;
  readonly cluster: Cluster;
  private readonly hash = createHash('sha1');

  constructor(
    private readonly seed: number,
    private readonly lines: string[] | null,
  ) {
    enter(this);
    this.random = new Random(seed);
    this.faults = new Faults(this);
    this.provider = new Provider(this);
    this.checker = new Checker(this.provider.bank);
    this.jobs = new Jobs(this);
    this.cluster = new Cluster(this);
    const operator = new Operator(this);
    this.database.onCommit = (changes) => {
      this.jobs.addMerchantEvents(changes);
      operator.notice(changes);
    };
  }

  trace(what: string, detail = ''): void {
    const { now, host } = this.scheduler;
    const line = `${(now - START) / 1_000} ${host.name} ${what} ${detail}`;
    this.hash.update(line);
    this.lines?.push(line);
  }

  /** Ends a host's wait for a query or a call. A process may not live to see it. */
  resume(delayMs: number, host: Host, resume: () => void): void {
    this.scheduler.after(delayMs, host, () => this.cluster.survives(host, resume) && resume());
  }

  async run(): Promise<Outcome> {
    const { checker, seed } = this;
    let steps = 0;
    this.merchant.takeOrders(ORDERS_PER_WORLD);
    await this.scheduler.runUntil(END, () => {
      if (++steps > MAX_STEPS) checker.report('unresolved', 'The world never comes to rest');
      return checker.violation !== null;
    });
    // Only now does Node report the promises that were rejected unheard.
    await nextRealTurn();

    const stored = [...this.database.tables.payments.values()];
    const books = stored.map(({ payment, transfers }) => ({
      ...payment,
      transfers,
      payment: presentPayment(payment, ''),
    }));
    const inDoubt = checker.judgeEndings(books);
    const { violation, statements } = checker;
    const culprit = stored.find(({ payment }) => payment.reference === violation?.reference);
    const timeline = culprit?.events.map(
      ({ at, actor, type, detail }) => `${(at.getTime() - START) / 1_000} ${actor} ${type} ${JSON.stringify(detail)}`,
    );
    const totals = {
      [`Payments at ${this.provider.bank.name}`]: stored.length,
      'Statements checked': statements,
      'Payments left in doubt, with an owned case': inDoubt,
      Steps: steps,
    };
    const failure = violation && { ...violation, paymentId: culprit?.payment.id, timeline: timeline ?? [] };
    return { seed, hash: this.hash.digest('hex'), faults: this.faults.counts, totals, failure, trace: this.lines };
  }
}
