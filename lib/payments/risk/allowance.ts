import type { Operation } from '@/lib/domain/payment';
import { batched } from '@/lib/store/batched';
import type { Counters } from '@/lib/store/counters';
import { isDeclined } from './declines';

/** While approvals outweigh declines, the shared count is read and written this often and no more. */
const SYNC_GAP_MS = 1_000;
/** Of the declines that are left, how many one process may risk at once. The others cannot see those until they end. */
const SHARE_IN_FLIGHT = 0.5;
/** How long an attempt waits for those ahead of it. Each of them holds its place while its request lasts. */
const MAX_WAIT_MS = 10_000;

export type Entry = 'entered' | 'spent' | 'crowded';

export interface AllowanceTerms {
  /** Declines allowed beyond those that `declinePercent` excuses. */
  declines: number;
  declinePercent: number;
}

/**
 * The declines that one address or merchant has left. A decline spends some and an approval earns
 * some back, so volume alone never runs it out. Any attempt in flight may turn out a decline, so
 * those that it could not cover wait for the results ahead: an honest burst is paced, never refused.
 */
export class Allowance {
  /** Points that all processes have stored, as last seen. */
  private shared = 0;
  private unsaved = 0;
  private syncedAt = Number.NEGATIVE_INFINITY;
  private inFlight = 0;
  private readonly waiting = new Set<(entry: Entry) => void>();
  private readonly declinePoints: number;

  constructor(
    private readonly counters: Counters,
    private readonly key: string,
    private readonly terms: AllowanceTerms,
  ) {
    this.declinePoints = 100 - terms.declinePercent;
  }

  /** After `entered`, the caller must `leave`. */
  async enter(): Promise<Entry> {
    await this.syncIfDue();
    return (this.waiting.size === 0 && this.tryEnter()) || this.wait();
  }

  leave(): void {
    this.inFlight -= 1;
    this.wake();
  }

  /** Counts a charge's outcome, if it is a decline or an approval. */
  async count(charge: Operation): Promise<void> {
    if (isDeclined(charge)) {
      this.unsaved += this.declinePoints;
      await this.sync();
    } else if (charge.status === 'succeeded' || charge.status === 'authorized') {
      this.unsaved -= this.terms.declinePercent;
      await this.syncIfDue();
    }
  }

  private async syncIfDue(): Promise<void> {
    if (this.shared + this.unsaved >= 0 || performance.now() - this.syncedAt > SYNC_GAP_MS) await this.sync();
  }

  private tryEnter(): Entry | null {
    const left = this.terms.declines - (this.shared + this.unsaved) / this.declinePoints;
    if (left <= 0) return 'spent';
    if (this.inFlight >= left * SHARE_IN_FLIGHT) return null;
    this.inFlight += 1;
    return 'entered';
  }

  private wait(): Promise<Entry> {
    return new Promise((resolve) => {
      const answer = (entry: Entry): void => {
        clearTimeout(timer);
        this.waiting.delete(answer);
        resolve(entry);
      };
      const timer = setTimeout(answer, MAX_WAIT_MS, 'crowded');
      this.waiting.add(answer);
    });
  }

  private wake(): void {
    for (const answer of this.waiting) {
      const entry = this.tryEnter();
      if (!entry) return;
      answer(entry);
    }
  }

  /** One statement at a time serves everyone who asked before it began. */
  private readonly sync = batched<void, void>(
    async (askers) => {
      const points = this.unsaved;
      const count = await (points === 0 ? this.counters.get(this.key) : this.counters.penalty(this.key, points));
      this.unsaved -= points;
      this.shared = count?.consumedPoints ?? 0;
      this.syncedAt = performance.now();
      return askers;
    },
    { maxSize: Number.POSITIVE_INFINITY, maxRunning: 1 },
  );
}
