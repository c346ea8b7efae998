import type { Outcome } from '@/lib/domain/outcome';

/** Failed calls in a row that make us doubt the provider. */
const STRIKES = 3;
/** Calls are out and none has been answered for this long: the provider may be hanging. */
const SILENCE_MS = 2_000;
/** Sends that timed out with no result between them. Then it takes no payments, whatever else it answers. */
const SEND_TIMEOUTS = 5;
const PROBE_GAP_MS = { first: 250, most: 3_000 };
/** After an outage the rate climbs back over as long as the outage lasted, up to this. */
const MAX_RAMP_MS = 8_000;
const RAMP_START_PER_SECOND = 20;

export type BreakerState = 'closed' | 'open' | 'recovering';

/**
 * Says whether a provider is down. A lost reply is everyday weather, so failures only raise a
 * doubt, and a harmless ping decides. No customer's charge is ever used as the probe.
 */
export class Breaker {
  private strikes = 0;
  private sendTimeouts = 0;
  private callsOut = 0;
  /** Runs while calls are out, and starts again at each answer. */
  private silence: NodeJS.Timeout | undefined;
  private isProbing = false;
  private openedAt: number | null = null;
  private ramp = { from: 0, ms: 0 };

  constructor(
    private readonly ping: () => Promise<boolean>,
    private readonly onChange: (state: BreakerState) => void,
  ) {}

  get state(): BreakerState {
    if (this.openedAt !== null) return 'open';
    return this.share < 1 ? 'recovering' : 'closed';
  }

  /** How far the recovery has come, from 0 to 1. */
  get share(): number {
    const { from, ms } = this.ramp;
    return ms > 0 ? Math.min(1, (performance.now() - from) / ms) : 1;
  }

  /** The rate grows by the same factor each moment, so that a backlog does not knock the provider over again. */
  rate(fullPerSecond: number): number {
    const start = Math.min(RAMP_START_PER_SECOND, fullPerSecond);
    return start * (fullPerSecond / start) ** this.share;
  }

  async watch(isSend: boolean, call: () => Promise<Outcome>): Promise<Outcome> {
    if (this.callsOut++ === 0) this.silence = setInterval(() => this.doubt(0), SILENCE_MS).unref();
    const outcome = await call().finally(() => {
      if (--this.callsOut === 0) clearInterval(this.silence);
    });

    // It may have asked nobody, and says nothing of whether the provider takes payments.
    if (outcome.kind === 'prepared') return outcome;
    if (outcome.kind !== 'unknown' && outcome.kind !== 'not_sent') {
      this.heard();
      if (outcome.kind !== 'absent' && outcome.kind !== 'in_progress') this.sendTimeouts = 0;
    } else if (isSend && outcome.reason === 'timeout' && ++this.sendTimeouts >= SEND_TIMEOUTS) {
      this.open();
      this.doubt(PROBE_GAP_MS.most);
    } else if (++this.strikes >= STRIKES || outcome.kind === 'not_sent') {
      this.doubt(0);
    }
    return outcome;
  }

  private heard(): void {
    this.strikes = 0;
    if (this.callsOut > 0) this.silence?.refresh();
  }

  private open(): void {
    if (this.openedAt !== null) return;
    this.openedAt = performance.now();
    this.onChange('open');
  }

  /** Pings until the provider answers, with the breaker open from the first ping that fails. */
  private doubt(delayMs: number): void {
    if (this.isProbing) return;
    this.isProbing = true;
    setTimeout(async () => {
      const isUp = await this.ping();
      this.isProbing = false;
      if (isUp) return this.recover();
      this.open();
      const gapMs = Math.min(
        Math.max(PROBE_GAP_MS.first, (performance.now() - (this.openedAt ?? 0)) / 4),
        PROBE_GAP_MS.most,
      );
      this.doubt(gapMs * (0.5 + Math.random() / 2));
    }, delayMs).unref();
  }

  private recover(): void {
    this.heard();
    if (this.openedAt === null) return;
    this.ramp = { from: performance.now(), ms: Math.min(performance.now() - this.openedAt, MAX_RAMP_MS) };
    this.openedAt = null;
    this.sendTimeouts = 0;
    this.onChange('recovering');
  }
}
