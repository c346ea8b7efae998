import type { Outcome, Traits } from '@/lib/domain/outcome';
import type { Breaker } from './breaker';

/** A call waits this long at most for its turn under the rate limit. */
const MAX_QUEUE_MS = 1_000;
/** Calls that may go at once after a quiet spell, as a share of one second's. */
const BURST_MS = 250;
/** A slow answer raises the usual time at once, and each later one takes this share of it away. */
const FORGETTING = 0.05;

/**
 * Every call to one provider account passes here. What cannot go now is refused at once as "not
 * sent", so a provider that is slow or down holds a bounded share of the process and no more.
 */
export class Gate {
  inFlight = 0;
  usualSendMs?: number;
  /** Requests that were let begin a charge, and have not ended. */
  private admitted = 0;
  /** When the rate limit has room for the next call. */
  private nextTurnAt = 0;

  constructor(
    private readonly traits: Traits,
    readonly breaker: Breaker,
  ) {}

  /** Whether a new call would be let through, with some room to spare for the commit before it. */
  get isAvailable(): boolean {
    return this.refusal(MAX_QUEUE_MS / 2) === null;
  }

  /**
   * Keeps a place for a charge that is not committed yet, and returns what gives it back. Without this a burst would
   * all find room at once, be recorded, and then fail as not sent. Null if every place is spoken for.
   */
  keepPlace(): (() => void) | null {
    if (this.admitted >= this.traits.maxCallsInFlight) return null;
    this.admitted += 1;
    return () => {
      this.admitted -= 1;
    };
  }

  async pass(isSend: boolean, call: () => Promise<Outcome>): Promise<Outcome> {
    const reason = this.refusal(MAX_QUEUE_MS);
    if (reason) return { kind: 'not_sent', reason };

    const turnAt = Math.max(this.nextTurnAt, performance.now() - BURST_MS * this.breaker.share);
    this.nextTurnAt = turnAt + 1_000 / this.breaker.rate(this.traits.maxCallsPerSecond);
    this.inFlight += 1;
    try {
      const askedAt = performance.now();
      if (turnAt > askedAt) await new Promise((resolve) => setTimeout(resolve, turnAt - askedAt));
      const outcome = await this.breaker.watch(isSend, call);
      if (isSend && outcome.kind !== 'unknown' && outcome.kind !== 'not_sent') {
        this.usualSendMs = Math.max(performance.now() - askedAt, (this.usualSendMs ?? 0) * (1 - FORGETTING));
      }
      return outcome;
    } finally {
      this.inFlight -= 1;
    }
  }

  private refusal(maxWaitMs: number): string | null {
    if (this.breaker.state === 'open') return 'provider_down';
    if (this.inFlight >= this.traits.maxCallsInFlight) return 'too_many_in_flight';
    return this.nextTurnAt - performance.now() > maxWaitMs ? 'rate_limited' : null;
  }
}
