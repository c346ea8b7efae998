import type { Payment } from '@/lib/domain/payment';
import { batched } from '@/lib/store/batched';
import type { Store } from '@/lib/store/store';

/** One query this often serves every waiter in the process, and needs no LISTEN, which poolers break. */
const POLL_MS = 150;

interface Waiter {
  latest: Payment;
  isDone(payment: Payment): boolean;
  finish(): void;
}

export interface Wait {
  isDone(payment: Payment): boolean;
  timeoutMs: number;
  /** Ends the wait early, however it settles. */
  orAfter?: Promise<unknown>;
}

/** Lets requests wait for a payment to change, here or in another process. */
export class Watcher {
  private readonly waiters = new Map<string, Set<Waiter>>();
  private isPolling = false;
  private isClosed = false;

  constructor(
    private readonly store: Store,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** For a page that has come to wait. Thousands of them ask again every few seconds, and share a few queries. */
  readonly loadForWaiting = batched<string, Payment | null>(
    async (tokens) => tokens.map((token) => this.store.loadPayment({ token })),
    { maxSize: Number.POSITIVE_INFINITY, maxRunning: 1, restMs: POLL_MS },
  );

  /** Gives the newest version seen by the time the wait ends. It never fails. */
  until(payment: Payment, { isDone, timeoutMs, orAfter }: Wait): Promise<Payment> {
    if (this.isClosed || isDone(payment)) return Promise.resolve(payment);
    return new Promise((resolve) => {
      const others = this.waiters.get(payment.id) ?? new Set();
      const finish = (): void => {
        clearTimeout(timer);
        if (others.delete(waiter) && others.size === 0) this.waiters.delete(payment.id);
        resolve(waiter.latest);
      };
      const waiter: Waiter = { latest: payment, isDone, finish };
      const timer = setTimeout(finish, timeoutMs);
      this.waiters.set(payment.id, others.add(waiter));
      orAfter?.then(finish, finish);
      this.schedulePoll();
    });
  }

  /** Takes only what is known to be committed. */
  publish(payment: Payment): void {
    for (const waiter of this.waiters.get(payment.id) ?? []) {
      if (payment.version <= waiter.latest.version) continue;
      waiter.latest = payment;
      if (waiter.isDone(payment)) waiter.finish();
    }
  }

  /** Answers everyone now, and from now on at once. */
  close(): void {
    this.isClosed = true;
    for (const waiters of this.waiters.values()) for (const waiter of waiters) waiter.finish();
  }

  private schedulePoll(): void {
    if (this.isPolling || this.waiters.size === 0) return;
    this.isPolling = true;
    setTimeout(async () => {
      await this.poll().catch(this.onError);
      this.isPolling = false;
      this.schedulePoll();
    }, POLL_MS).unref();
  }

  private async poll(): Promise<void> {
    if (this.waiters.size === 0) return;
    const versions = await this.store.versionsOf([...this.waiters.keys()]);
    const moved = versions.filter(({ id, version }) =>
      [...(this.waiters.get(id) ?? [])].some((waiter) => waiter.latest.version < version),
    );
    for (const payment of await Promise.all(moved.map(({ id }) => this.store.loadPayment({ id })))) {
      if (payment) this.publish(payment);
    }
  }
}
