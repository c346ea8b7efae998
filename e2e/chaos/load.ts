import { setTimeout as sleep } from 'node:timers/promises';
import { type Order, Told } from './checker';
import type { Call, Client } from './client';
import { type Dice, dice } from './dice';

/** Customers at once. Each waits for a reply, so a stalled Marra is not buried. */
const CUSTOMERS = 256;
/** A load that falls behind begins no more orders after this many times its planned length. */
const MAX_OVERRUN = 5;
const MAX_ATTEMPTS = 3;
/** Shorter than the page's two minutes, so that some intents lapse during a fault and are withdrawn. */
const INTENT_MS = 8_000;
const POLL_MS = 500;
const SHARES = { checkout: 0.3, hold: 0.1, refund: 0.15, decline: 0.08, trouble: 0.08, twin: 0.05, secondTab: 0.1 };
const TROUBLED_SOURCES = ['tok_drop_before', 'tok_drop_after', 'tok_error_after', 'tok_reply_lost', 'tok_garbage'];
const UNRESOLVED = ['processing', 'verifying'];

/** One order, from its merchant's first request to its last. */
class Journey {
  readonly order: Order;

  constructor(
    private readonly client: Client,
    private readonly told: Told,
    private readonly roll: Dice,
    id: string,
  ) {
    this.order = { id, amount: roll.between(100, 99_999), references: new Set(), refund: 0 };
  }

  async run(): Promise<void> {
    const { order, roll } = this;
    const [isCheckout, isHold, wantsRefund] = [SHARES.checkout, SHARES.hold, SHARES.refund].map(roll.chance);
    const terms = { amount: order.amount, currency: 'SAR', capture: isHold ? 'manual' : 'automatic' };
    // With no `order_id`, only the key keeps a resend from making a second payment.
    const body = { ...terms, metadata: { order: order.id }, ...(!isCheckout && { source: this.source() }) };
    let payment = await this.post('/api/v1/payments', 'create', body);
    const path = `/api/v1/payments/${payment.id}`;
    if (isCheckout) payment = await this.checkOut(payment.checkout_url.replace(/.*\/pay\//, '/api/checkout/'));
    if (!isHold && !wantsRefund) return;

    payment = await this.outcome(path, payment);
    if (payment.status === 'authorized') {
      payment = await this.outcome(path, await this.post(`${path}/${roll.pick(['capture', 'cancel'])}`, 'end', {}));
    }
    if (payment.status !== 'succeeded' || !wantsRefund) return;
    // Small enough that a second would fit as well.
    order.refund = roll.between(1, Math.floor(order.amount / 2));
    await this.post(`${path}/refunds`, 'refund', { amount: order.refund });
  }

  private source(): string {
    if (this.roll.chance(SHARES.decline)) return 'tok_declined';
    return this.roll.chance(SHARES.trouble) ? this.roll.pick(TROUBLED_SOURCES) : 'tok_ok';
  }

  /** Gives the payment or refund that the reply holds, or null if the call's time ran out. */
  private async hear(call: Call) {
    const reply = await this.client.send(call);
    if (!reply) return null;
    const said = reply.body.payment ?? reply.body;
    if (said.reference) {
      this.order.references.add(said.reference);
      this.told.add(said);
    } else if (said.payment_id) this.told.addRefund([...this.order.references][0], said);
    else throw new Error(`${call.method} ${call.path} was refused: ${JSON.stringify(reply.body)}`);
    return said;
  }

  /** Now and then the request goes twice at once, as from a retrying proxy. */
  private async post(path: string, name: string, body: object, until?: number) {
    const call = { method: 'POST', path, key: `${this.order.id} ${name}`, body, until } as const;
    const copies = this.roll.chance(SHARES.twin) ? [call, call] : [call];
    return (await Promise.all(copies.map((copy) => this.hear(copy))))[0];
  }

  private async outcome(path: string, known) {
    let payment = known;
    while (UNRESOLVED.includes(payment.status)) {
      await sleep(POLL_MS);
      payment = await this.hear({ method: 'GET', path });
    }
    return payment;
  }

  /** As the page does: one intent, resent while it is fresh and then withdrawn. Only a recorded failure allows another. */
  private async checkOut(path: string) {
    let payment = { status: 'open' };
    for (let attempt = 1; attempt <= MAX_ATTEMPTS && payment.status === 'open'; attempt++) {
      const until = Date.now() + INTENT_MS;
      const press = (tab: string) => {
        const intent = { attempt, source: this.source(), not_after: new Date(until).toISOString() };
        return this.post(`${path}/attempts`, `attempt ${attempt} in ${tab}`, intent, until);
      };
      const [reply] = await Promise.all((this.roll.chance(SHARES.secondTab) ? ['one', 'two'] : ['one']).map(press));
      const withdrawal = { method: 'POST', path: `${path}/attempts/${attempt}/withdraw`, body: {} } as const;
      payment = await this.outcome(path, reply ?? (await this.hear(withdrawal)));
    }
    return payment;
  }
}

export interface LoadOptions {
  payments: number;
  seconds: number;
  seed: number;
}

/** Begins the payments evenly over the time. `begun` fires when the last has, and `done` when all have their replies. */
export function startLoad(client: Client, { payments, seconds, seed }: LoadOptions) {
  const [orders, told, begun] = [[] as Order[], new Told(), new AbortController()];
  const startMs = performance.now();
  const dueInMs = (index: number) => startMs + (index / payments) * seconds * 1_000 - performance.now();
  let taken = 0;
  setTimeout(() => begun.abort(), seconds * MAX_OVERRUN * 1_000).unref();

  async function customer(): Promise<void> {
    for (let index = taken++; index < payments && !begun.signal.aborted; index = taken++) {
      await sleep(Math.max(dueInMs(index), 0));
      const journey = new Journey(client, told, dice(seed, `order ${index}`), `order-${index}`);
      if (orders.push(journey.order) === payments) begun.abort();
      await journey.run();
    }
  }
  const done = Promise.all(Array.from({ length: CUSTOMERS }, customer));
  return { orders, told, begun: begun.signal, isBehind: () => dueInMs(orders.length) < 0, done };
}
