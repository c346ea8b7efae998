import type { Changes } from '@/lib/domain/decision';
import type { Claim } from '@/lib/store/claims';
import type { CommitResult } from '@/lib/store/commit';
import type { MerchantProfile } from '@/lib/store/merchants';
import type { WebhookJob, WebhookRow } from '@/lib/store/provider-webhooks';
import type { Store } from '@/lib/store/store';
import { Host, type Task } from '../runtime/scheduler';
import { MINUTE, SECOND } from '../runtime/time';
import type { World } from '../world';
import { Tables } from './tables';

/** The one error that the engine may log. Any other is a finding. */
export const INJECTED = new Error('An injected fault');
const MAX_IDLE_POLL_MS = 5 * SECOND;
const PROFILE = { name: 'Shop', timeZone: 'Asia/Riyadh' } as MerchantProfile;

type DueKind = keyof Tables['due'];

interface IdlePoll {
  /** The true time from which it would find something. */
  readyAt(): number;
  task: Task;
  answer(): void;
}

/** The database as a process meets it: some way off, and not always truthful about what it has done. */
export class Database {
  readonly tables = new Tables();
  /** Hears of each commit that is written. */
  onCommit: (changes: Changes) => void = () => {};
  private readonly host = new Host('database');
  /** The payment that each of the provider's events is matched to, if it is yet. */
  private readonly webhooks = new Map<string, string | undefined>();
  private readonly idlePolls = new Set<IdlePoll>();

  readonly store: Omit<Store, 'recordDelivery' | 'readMerchantEvent'> = {
    loadPayment: (selector) => this.query(() => this.tables.loadPayment(selector)),
    findKey: (key) => this.query(() => this.tables.findKey(key)),
    findOrderPayment: (order) => this.query(() => this.tables.findOrderPayment(order)),
    postpone: (postponement) => this.write(() => this.tables.postpone(postponement)),
    commit: (changes) => this.commit(changes),
    claimOperations: (claim) => this.claim('operations', claim, (later) => this.tables.claimOperations(later)),
    claimPayments: (claim) => this.claim('payments', claim, (later) => this.tables.claimPayments(later)),
    versionsOf: (ids) => this.versionsOf(ids),
    findCharge: (_account, hints) => this.query(() => this.tables.findCharge(hints)),
    storeWebhook: (row, job) => this.write(() => this.storeWebhook(row, job)),
    isWebhookMatched: ({ eventId }) => this.query(() => Boolean(this.webhooks.get(eventId))),
    matchWebhook: ({ eventId }, paymentId) => this.write(() => void this.webhooks.set(eventId, paymentId)),
    readMerchantProfile: async () => PROFILE,
  };

  constructor(private readonly world: World) {}

  query<Result>(run: () => Result): Promise<Result> {
    const { scheduler, faults, random } = this.world;
    const caller = scheduler.host;
    return new Promise((resolve, reject) => {
      const arrive = (wayBackMs: number) => {
        try {
          if (faults.strikes('query_failed')) throw INJECTED;
          const result = run();
          this.world.resume(wayBackMs, caller, () => resolve(result));
        } catch (error) {
          this.world.resume(wayBackMs, caller, () => reject(error));
        }
      };
      if (!faults.strikes('query_slow')) return arrive(random.between(1, 6));
      const eachWayMs = () => random.duration(1, 5 * SECOND);
      scheduler.after(eachWayMs(), this.host, () => arrive(eachWayMs()));
    });
  }

  /** For a change whose caller may be told of an error although it was made. */
  write<Result>(run: () => Result): Promise<Result> {
    const { scheduler, faults, random } = this.world;
    const apply = () => {
      const result = run();
      this.rescheduleIdlePolls();
      return result;
    };
    return this.query(() => {
      if (faults.strikes('commit_landed_late')) {
        scheduler.after(random.duration(1, MINUTE), this.host, apply);
        throw INJECTED;
      }
      const result = apply();
      if (result !== 'lost' && faults.strikes('commit_reported_error')) throw INJECTED;
      return result;
    });
  }

  private storeWebhook({ eventId, paymentId }: WebhookRow, job: WebhookJob | null): boolean {
    if (this.webhooks.has(eventId)) return false;
    this.webhooks.set(eventId, paymentId);
    if (job) this.world.jobs.addProviderWebhook(job);
    return true;
  }

  private commit(changes: Changes): Promise<CommitResult> {
    return this.write(() => {
      const result = this.tables.commit(changes);
      const { paymentId, payment, events } = changes;
      const what = events.map(({ type }) => type).join(' ');
      this.world.trace(`${result} ${paymentId} ${payment?.version} ${payment?.status}: ${what}`);
      if (result === 'committed') this.onCommit(changes);
      return result;
    });
  }

  /** Stands for all the claims that would find nothing, and the first that finds something. */
  private async claim<Row>(kind: DueKind, { now, until, limit }: Claim, run: (claim: Claim) => Row[]): Promise<Row[]> {
    const caller = this.world.scheduler.host;
    await this.idle(() => Math.min(...this.tables.due[kind].values()) - caller.skewMs);
    const later = { now: new Date(), until: new Date(Date.now() + until.getTime() - now.getTime()), limit };
    return this.query(() => run(later));
  }

  private async versionsOf(ids: string[]): Promise<{ id: string; version: number }[]> {
    const total = (versions: { version: number }[]) => versions.reduce((sum, { version }) => sum + version, 0);
    const caller = this.world.scheduler.host;
    const versions = await this.query(() => this.tables.versionsOf(ids));
    const seen = `${ids} ${total(versions)}`;
    const isRepeat = caller.values.get('versions seen') === seen;
    caller.values.set('versions seen', seen);
    const limit = this.world.scheduler.now + MAX_IDLE_POLL_MS;
    if (isRepeat) await this.idle(() => (total(this.tables.versionsOf(ids)) > total(versions) ? 0 : limit));
    return versions;
  }

  /** Skips the polls that would bring no news, of which a week has millions. */
  private idle(readyAt: () => number): Promise<void> {
    const { host } = this.world.scheduler;
    return new Promise((resolve) => {
      const answer = () => {
        this.idlePolls.delete(poll);
        resolve();
      };
      const poll = { readyAt, answer, task: { at: Infinity, host, run: null } };
      this.idlePolls.add(poll);
      this.bringForward(poll);
    });
  }

  private rescheduleIdlePolls(): void {
    for (const poll of this.idlePolls) {
      if (poll.task.host.isAlive) this.bringForward(poll);
      else this.idlePolls.delete(poll);
    }
  }

  private bringForward(poll: IdlePoll): void {
    const { scheduler } = this.world;
    const at = Math.max(poll.readyAt(), scheduler.now);
    if (at >= poll.task.at) return;
    poll.task.run = null;
    poll.task = scheduler.after(at - scheduler.now, poll.task.host, poll.answer);
  }
}
