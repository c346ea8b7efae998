import type { CheckoutResource } from '@/lib/contract/resources';
import { backoffMs } from '@/lib/domain/backoff';
import type { Locale } from '@/lib/domain/locale';
import { isFinal } from '@/lib/domain/status';
import { type CheckoutApi, checkoutApi, type Reply } from './api';
import { deliver } from './deliver';
import type { Environment } from './environment';
import { type Attempt, type Intent, isRecorded, isSettled, type PaymentDetails } from './intent';
import { INTENT_LIFETIME_MS, POLL_BACKOFF, POLL_GAP_AFTER_NEWS_MS, POLL_GAP_AFTER_NO_NEWS_MS } from './limits';
import { type Slot, savedIntent, savedReturn } from './saved';
import { type Connection, screenFor } from './screen';
import { isEndedUnpaid } from './way-back';

export interface SessionState {
  checkout: CheckoutResource;
  intent: Intent | null;
  connection: Connection;
  /** When the server last answered, by its own clock. */
  heardAt: number;
}

export interface SessionStart {
  token: string;
  checkout: CheckoutResource;
  /** The attempt that the page's address says was under way. It outlives a reload where storage does not. */
  markedAttempt: number | null;
}

/** One open payment page: what it knows of the payment, and the intent that it is seeing through. */
export class CheckoutSession {
  state: SessionState;
  /** How long to wait before the next `poll`. */
  pollGapMs = POLL_GAP_AFTER_NEWS_MS;
  readonly saved: Slot<Intent>;

  private readonly env: Environment;
  private readonly token: string;
  private readonly api: CheckoutApi;
  private readonly listeners = new Set<() => void>();
  private serverAheadMs: number;
  private failedPolls = 0;
  private nextPollWaits = false;
  private delivery: { attempt: number; wake(): void } | null = null;

  /** Touches neither storage nor the network, so that the server can render its first state. */
  constructor(env: Environment, { token, checkout, markedAttempt }: SessionStart) {
    this.env = env;
    this.token = token;
    this.api = checkoutApi(env, token, checkout.reference);
    this.saved = savedIntent(env.storage, checkout.reference);
    const heardAt = Date.parse(checkout.server_time);
    this.serverAheadMs = heardAt - env.clock.now();
    const marked = checkout.status === 'open' && markedAttempt === checkout.next_attempt;
    const intent = marked ? { attempt: markedAttempt, startedAt: heardAt, request: null, inDoubt: true } : null;
    this.state = { checkout, intent, heardAt, connection: { current: false, reachable: true } };
  }

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  serverNow(): number {
    return this.env.clock.now() + this.serverAheadMs;
  }

  /** Call once the page runs in the browser. */
  start(): void {
    this.resume();
    this.forgetIfFinal();
    this.update({ connection: { ...this.state.connection, current: true } });
  }

  /** The page is being put away, and what it shows may be old by the time that it is seen again. */
  suspend(): void {
    this.update({ connection: { ...this.state.connection, current: false } });
  }

  /** Something may have changed: takes up any saved intent, skips any wait, and has the next poll answer at once. */
  resume(): void {
    this.nextPollWaits = false;
    this.adoptSavedIntent();
    this.keepDelivering();
  }

  /** Makes the one intent of this press. Answers false if another was made meanwhile, here or in another tab. */
  pay(details: PaymentDetails): boolean {
    this.adoptSavedIntent();
    const { checkout, intent, connection } = this.state;
    const screen = screenFor(checkout, intent, connection);
    const mayPay = screen.kind === 'form' && screen.ready;
    if (mayPay) {
      const attempt = checkout.next_attempt;
      const startedAt = this.serverNow();
      const body = { ...details, attempt, not_after: new Date(startedAt + INTENT_LIFETIME_MS).toISOString() };
      const made = { attempt, startedAt, request: { key: this.env.newKey(), body }, inDoubt: false };
      this.saved.write(made);
      this.update({ intent: made });
    }
    this.keepDelivering();
    return mayPay;
  }

  /** One poll. The first after a silence or a `resume` is answered at once; the rest wait for news. */
  async poll(signal: AbortSignal): Promise<void> {
    const { version } = this.state.checkout;
    const waits = this.nextPollWaits;
    const reply = await this.api.read(waits ? version : null, signal);
    if (signal.aborted) return;
    this.nextPollWaits = reply.kind === 'answer';
    if (reply.kind !== 'answer') {
      const retryAfterMs = reply.kind === 'silence' ? reply.retryAfterMs : 0;
      this.pollGapMs = retryAfterMs + backoffMs(POLL_BACKOFF, ++this.failedPolls, this.env.random());
      this.update({ connection: { ...this.state.connection, reachable: false } });
      this.doubt();
      return;
    }
    const recovered = this.failedPolls > 0;
    this.failedPolls = 0;
    const waitedInVain = waits && reply.checkout.version <= version;
    this.pollGapMs = waitedInVain ? POLL_GAP_AFTER_NO_NEWS_MS : POLL_GAP_AFTER_NEWS_MS;
    this.hear(reply.checkout, { current: true, reachable: true });
    if (recovered) this.keepDelivering();
  }

  /** Asks for the 3-D Secure step, and remembers this page for the way back from it. */
  async requestAction(attempt: Attempt, locale: Locale): Promise<Reply> {
    const reply = await this.command(attempt, 'action');
    if (reply.kind === 'answer' && reply.action) {
      savedReturn(this.env.storage, attempt.id).write({ token: this.token, locale });
    }
    return reply;
  }

  /** The customer has been through a step in this page. Asking for the step again has the server ask the provider. */
  afterAction(attempt: Attempt): Promise<Reply> {
    return this.command(attempt, 'action');
  }

  abandon(attempt: Attempt): Promise<Reply> {
    return this.command(attempt, 'abandon');
  }

  /** Answers true only once the payment has ended unpaid. Until then, a request from another device may still pay it. */
  async cancel(): Promise<boolean> {
    await this.heed(this.api.cancel());
    return isEndedUnpaid(this.state.checkout.status);
  }

  emailResult(email: string, locale: Locale): Promise<Reply> {
    return this.heed(this.api.emailResult({ email, locale }));
  }

  private command(attempt: Attempt, name: 'action' | 'abandon'): Promise<Reply> {
    return this.heed(this.api.command(attempt.number, name));
  }

  private async heed(call: Promise<Reply>): Promise<Reply> {
    const reply = await call;
    if (reply.kind === 'answer') this.hear(reply.checkout);
    return reply;
  }

  private update(changes: Partial<SessionState>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of this.listeners) listener();
  }

  private doubt(): void {
    const { intent } = this.state;
    if (intent && !intent.inDoubt) this.update({ intent: { ...intent, inDoubt: true } });
  }

  /** Replies overtake each other, so neither the payment nor the server's time is ever allowed to go back. */
  private hear(heard: CheckoutResource, connection = this.state.connection): void {
    const checkout = heard.version < this.state.checkout.version ? this.state.checkout : heard;
    const heardAt = Math.max(this.state.heardAt, Date.parse(heard.server_time));
    if (heardAt > this.state.heardAt) this.serverAheadMs = heardAt - this.env.clock.now();
    const { intent } = this.state;
    const settled = intent !== null && isSettled(intent.attempt, checkout);
    this.state = { checkout, heardAt, connection, intent: settled ? null : intent };
    // Before anyone is told: another tab may have made the next intent, and no form may show in between.
    this.adoptSavedIntent();
    this.update({});
    if (checkout.status === 'verifying') this.doubt();
    if (this.state.intent?.attempt !== intent?.attempt) this.keepDelivering();
    this.forgetIfFinal();
  }

  /** The page's token is not left on what may be a shared computer for longer than it can be of use. */
  private forgetIfFinal(): void {
    const { status, attempts } = this.state.checkout;
    if (isFinal(status)) for (const { id } of attempts) savedReturn(this.env.storage, id).write(null);
  }

  private adoptSavedIntent(): void {
    const saved = this.saved.read();
    if (!saved) return;
    const { checkout, intent } = this.state;
    if (isSettled(saved.attempt, checkout)) this.saved.write(null);
    else if (!intent || saved.attempt > intent.attempt || (saved.attempt === intent.attempt && !intent.request)) {
      this.update({ intent: { ...saved, inDoubt: true } });
    }
  }

  private keepDelivering(): void {
    const { intent } = this.state;
    if (!intent) return;
    if (this.delivery?.attempt === intent.attempt) {
      this.delivery.wake();
      return;
    }
    const delivery = { attempt: intent.attempt, wake: (): void => {} };
    this.delivery = delivery;
    void deliver(intent, {
      api: this.api,
      isNeeded: () => !isRecorded(intent.attempt, this.state.checkout),
      serverNow: () => this.serverNow(),
      random: this.env.random,
      pause: (delayMs) =>
        new Promise((resolve) => {
          delivery.wake = resolve;
          this.env.clock.after(delayMs, resolve);
        }),
      onReply: (reply) => {
        if (reply.kind === 'answer') this.hear(reply.checkout);
        else if (this.state.intent?.attempt === intent.attempt) this.doubt();
      },
    }).finally(() => {
      if (this.delivery === delivery) this.delivery = null;
    });
  }
}
