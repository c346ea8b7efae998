import type { EventResource } from '@/lib/contract/events';
import type { PaymentResource } from '@/lib/contract/resources';
import { Host } from '../runtime/scheduler';
import { MINUTE, SECOND } from '../runtime/time';
import type { World } from '../world';
import { drawCard, visit } from './customer';

const ORDERS_ARRIVE_WITHIN_MS = 5 * MINUTE;
const REQUEST_TIMEOUT_MS = 10 * SECOND;
const MAX_RESEND_GAP_MS = 5 * MINUTE;
const HEADERS = { authorization: 'Bearer marra_sandbox_key', 'content-type': 'application/json' };

type Body = { amount?: number } & Record<string, unknown>;
type Known = Pick<PaymentResource, 'id' | 'status' | 'amount' | 'amount_captured'>;

/** A merchant's server. It resends as the API's manual says, acts on replies and webhooks alike, and makes mistakes. */
export class Merchant {
  readonly host = new Host('merchant');
  /** Each payment, and each status of one, that it has acted on. */
  private readonly handled = new Set<string>();
  private keys = 0;

  constructor(private readonly world: World) {}

  takeOrders(count: number): void {
    const { random, scheduler } = this.world;
    for (let order = 1; order <= count; order++) {
      scheduler.after(random.between(0, ORDERS_ARRIVE_WITHIN_MS), this.host, () => this.order(`order-${order}`));
    }
  }

  receive(event: EventResource): void {
    this.world.checker.heardEvent(event);
    this.actOn(event.data.payment);
  }

  private order(orderId: string): void {
    const { random, faults, provider } = this.world;
    const terms = {
      amount: random.between(100, 5_000) * 10,
      currency: 'SAR',
      capture: random.chance(0.2) ? 'manual' : 'automatic',
      order_id: random.chance(0.7) ? orderId : undefined,
      expires_in: random.chance(0.1) ? random.between(60, 300) : undefined,
      cancel_url: 'https://shop.example/basket',
      locale: random.pick(['ar', 'en']),
    };
    const isDirect = random.chance(0.6);
    const create = () => {
      const key = this.newKey();
      const source = isDirect ? provider.bank.tokenize(drawCard(this.world)) : undefined;
      this.post('', { ...terms, source, metadata: { key } }, key);
    };
    create();
    if (terms.order_id && faults.strikes('order_repeated')) this.after(10 * MINUTE, create);
  }

  private welcome(payment: PaymentResource): void {
    const { random, provider } = this.world;
    if (!this.isNew(payment.id)) return;
    provider.watch(payment.reference);
    const mayNeedCustomer = ['open', 'processing', 'verifying', 'requires_action'].includes(payment.status);
    if (mayNeedCustomer && random.chance(0.98)) visit(this.world, payment.checkout_url.split('/').at(-1) as string);
    if (random.chance(0.08)) this.after(5 * MINUTE, () => this.post(`/${payment.id}/cancel`, {}));
  }

  private actOn({ id, status, amount, amount_captured: captured }: Known): void {
    const { random } = this.world;
    if (!this.isNew(`${id} ${status}`)) return;
    const part = (whole: number) => (random.chance(0.5) ? undefined : random.between(100, whole));
    if (status === 'authorized') {
      if (random.chance(0.8)) this.after(10 * MINUTE, () => this.post(`/${id}/capture`, { amount: part(amount) }));
      if (random.chance(0.3)) this.after(10 * MINUTE, () => this.post(`/${id}/cancel`, {}));
    }
    if (status !== 'succeeded' || !random.chance(0.2)) return;
    for (let left = random.between(1, 3); left > 0; left--) {
      this.after(10 * MINUTE, () => this.post(`/${id}/refunds`, { amount: part(captured), final: true }));
    }
  }

  private post(path: string, body: Body, key = this.newKey()): void {
    const { faults } = this.world;
    void this.send(path, body, key);
    if (faults.strikes('sent_twice')) this.after(100, () => void this.send(path, body, key));
    if (!body.amount || !faults.strikes('key_reused')) return;
    const other = { ...body, amount: body.amount + 10 };
    this.after(MINUTE, () => void this.send(path, other, key));
  }

  /** Until it has an answer that is not temporary. */
  private async send(path: string, body: Body, key: string): Promise<void> {
    const { network, cluster, scheduler, checker } = this.world;
    const headers = { ...HEADERS, 'idempotency-key': key };
    const letter = { method: 'POST', path: `/api/v1/payments${path}`, headers, body: JSON.stringify(body) };
    for (let gapMs = SECOND; ; gapMs = Math.min(2 * gapMs, MAX_RESEND_GAP_MS)) {
      const reply = await network.send('client', cluster, letter, AbortSignal.timeout(REQUEST_TIMEOUT_MS));
      if (reply && reply.status < 500 && reply.status !== 429 && reply.text.startsWith('{')) {
        const answer = JSON.parse(reply.text);
        checker.heardReply({ path, key, amount: body.amount }, reply.status, answer);
        const payment = answer.reference ? answer : answer.payment;
        if (!payment) return;
        this.welcome(payment);
        return this.actOn(payment);
      }
      await scheduler.sleep(gapMs);
    }
  }

  private after(mostMs: number, act: () => void): void {
    this.world.scheduler.after(this.world.random.duration(5, mostMs), this.host, act);
  }

  private isNew(name: string): boolean {
    return !this.handled.has(name) && Boolean(this.handled.add(name));
  }

  private newKey(): string {
    return `request-${++this.keys}`;
  }
}
