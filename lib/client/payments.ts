import { isUnresolved } from '@/lib/domain/status';
import { type CallOptions, type Connection, requireWhole } from './connection';
import { type IntentOptions, pursue, watch } from './intent';
import type { CancelResult, CaptureResult, PaymentResult, RefundResult } from './results';
import type {
  CaptureRequest,
  Page,
  PageQuery,
  Payment,
  PaymentQuery,
  PaymentRequest,
  Refund,
  RefundRequest,
  TimelineEvent,
} from './shapes';

function createdResult(payment: Payment, key: string): PaymentResult | null {
  switch (payment.status) {
    case 'succeeded':
      return { outcome: 'paid', key, payment };
    case 'authorized':
      return { outcome: 'authorized', key, payment };
    case 'open':
    case 'requires_action':
      return { outcome: 'needs_customer', key, payment };
    case 'failed':
    case 'canceled':
    case 'expired':
      return { outcome: 'failed', key, payment, failure: payment.failure };
    default:
      // So is a status that a later Marra adds.
      return null;
  }
}

/** Wherever a method takes a payment's `id`, its reference will do. */
export class Payments {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** With a `source` it charges now. Without one, the customer pays at `checkout_url`. */
  async create(body: PaymentRequest, options: IntentOptions = {}): Promise<PaymentResult> {
    const result = await pursue(this.#connection, { path: ['payments'], body, resultOf: createdResult }, options);
    if (result.outcome !== 'refused') return result;
    const { code, payment } = result.problem;
    return code === 'order_already_has_payment' && payment
      ? { outcome: 'duplicate', key: result.key, payment }
      : result;
  }

  /** Without an `amount`, all that is left. */
  refund(id: string, body: RefundRequest = {}, options: IntentOptions = {}): Promise<RefundResult> {
    const resultOf = (refund: Refund, key: string): RefundResult | null =>
      refund.status === 'succeeded' ? { outcome: 'refunded', key, refund } : null;
    return pursue(this.#connection, { path: ['payments', id, 'refunds'], body, resultOf }, options);
  }

  /** Without an `amount`, the whole hold. The rest is released. */
  capture(id: string, body: CaptureRequest = {}, options: IntentOptions = {}): Promise<CaptureResult> {
    const resultOf = (payment: Payment, key: string, isPending: boolean): CaptureResult | null =>
      isPending ? null : { outcome: 'captured', key, payment };
    return pursue(this.#connection, { path: ['payments', id, 'capture'], body, resultOf }, options);
  }

  /** It is `refused` if the customer paid first. */
  cancel(id: string, options: IntentOptions = {}): Promise<CancelResult> {
    const resultOf = (payment: Payment, key: string, isPending: boolean): CancelResult | null =>
      isPending ? null : { outcome: 'canceled', key, payment };
    return pursue(this.#connection, { path: ['payments', id, 'cancel'], body: {}, resultOf }, options);
  }

  get(id: string, { signal }: CallOptions = {}): Promise<Payment> {
    return this.#connection.ask({ method: 'GET', path: ['payments', id], expects: 'id', signal });
  }

  /** The payment once no attempt, capture or cancel is in doubt, or as it stands after `waitMs`. Go by its `status`. */
  async wait(id: string, { waitMs, signal }: CallOptions & { waitMs: number }): Promise<Payment> {
    const untilMs = performance.now() + requireWhole('waitMs', waitMs, 0);
    return watch(this.#connection, id, ({ status }) => !isUnresolved(status), { untilMs, signal });
  }

  /** One page, newest first. */
  list(query: PaymentQuery = {}, { signal }: CallOptions = {}): Promise<Page<Payment>> {
    return this.#connection.ask({ method: 'GET', path: ['payments'], expects: 'data', query, signal });
  }

  /** Every page of `list`, fetched as it is needed. */
  all(query: PaymentQuery = {}, options: CallOptions = {}): AsyncGenerator<Payment> {
    return everyItem(query, (page) => this.list(page, options));
  }

  /** One page, oldest first. */
  timeline(id: string, query: PageQuery = {}, { signal }: CallOptions = {}): Promise<Page<TimelineEvent>> {
    return this.#connection.ask({ method: 'GET', path: ['payments', id, 'timeline'], expects: 'data', query, signal });
  }

  /** Every page of `timeline`, fetched as it is needed. */
  wholeTimeline(id: string, query: PageQuery = {}, options: CallOptions = {}): AsyncGenerator<TimelineEvent> {
    return everyItem(query, (page) => this.timeline(id, page, options));
  }
}

async function* everyItem<Item, Query extends PageQuery>(
  query: Query,
  read: (query: Query) => Promise<Page<Item>>,
): AsyncGenerator<Item> {
  let { cursor } = query;
  do {
    const page = await read({ ...query, cursor });
    yield* page.data;
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
}
