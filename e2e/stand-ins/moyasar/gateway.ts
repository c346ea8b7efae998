import { randomBytes, randomUUID } from 'node:crypto';
import type { Moved } from '@/e2e/conformance/stand-in';
import { APPROVED, CARDS, cardInWallet, companyOf, type Verdict, verdictOn } from './cards';

const ABANDONED_AFTER_MS = 15 * 60_000;
const MIN_AMOUNT = 100;
const UUID = /^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/;

/** What nobody has confirmed about Moyasar, one way or the other. */
export interface Readings {
  /** The same body under the same `given_id`: replayed, or refused in the sandbox's words or the documentation's. */
  repeats: 'replayed' | 'used_given_id' | 'already_created';
  /** How many reads of a new payment answer 404. */
  blindReads: number;
  refunds: 'one' | 'several';
  /** Whether a challenge that is passed too late still pays a payment that has failed. */
  failedTurnsPaid: boolean;
  /** Whether a card's verdict comes with the 201, before any 3-D Secure. */
  declinesAtOnce: boolean;
  bankCodes: boolean;
  pageSize: number;
  /** Whether a stranger's payment arrives between any two pages. */
  pagesShift: boolean;
}

export class Refused extends Error {
  constructor(
    readonly status: 400 | 401 | 404,
    readonly type: string,
    message: string,
    readonly errors: unknown = null,
  ) {
    super(message);
  }
}

interface Creation {
  given_id?: string;
  amount: number;
  currency?: string;
  description?: string;
  callback_url?: string;
  metadata?: Record<string, string>;
  source: { type: string; token: string; '3ds'?: boolean; manual?: boolean };
}

export interface Payment {
  id: string;
  status: string;
  request: Creation;
  card: string;
  verdict: Verdict | null;
  /** The secret in its 3-D Secure address. */
  challenge: string | null;
  isAbandoned: boolean;
  blindReads: number;
  captured: number;
  refunded: number;
  times: { created_at: Date; updated_at: Date } & Partial<Record<`${'captured' | 'refunded' | 'voided'}_at`, Date>>;
}

export type Entry = Moved & { paymentId: string; at: Date };

const invalid = (message: string) => new Refused(400, 'invalid_request', message);

/** Moyasar's payments and the money that they move. It has no cancel, no refund ids and no keys but `given_id`. */
export class Gateway {
  readonly entries: Entry[] = [];
  aheadMs = 0;
  private readonly tokens = new Map<string, string>();
  private readonly payments = new Map<string, Payment>();

  constructor(readonly readings: Readings) {}

  now(): Date {
    return new Date(Date.now() + this.aheadMs);
  }

  /** A token may be used again. */
  tokenize(number: string): string {
    const id = `token_${randomBytes(13).toString('hex')}`;
    this.tokens.set(id, number);
    return id;
  }

  /** Newest first. */
  all(): Payment[] {
    const payments = [...this.payments.values()].reverse();
    for (const payment of payments) {
      if (payment.status !== 'initiated' || +this.now() - +payment.times.created_at < ABANDONED_AFTER_MS) continue;
      payment.isAbandoned = true;
      this.conclude(payment, { code: null, message: '3DS: the session has expired' });
    }
    return payments;
  }

  find(id: string): Payment {
    const payment = this.all().find((candidate) => candidate.id === id);
    if (!payment) throw new Refused(404, 'record_not_found', 'The payment was not found.');
    return payment;
  }

  read(id: string): Payment {
    const payment = this.find(id);
    if (payment.blindReads-- > 0) throw new Refused(404, 'record_not_found', 'The payment was not found.');
    return payment;
  }

  create(request: Creation): Payment {
    const { given_id: id = randomUUID(), amount, source } = request;
    if (!UUID.test(id)) throw new Refused(400, 'validation_error', 'Validation failed', { given_id: ['is no UUID'] });
    if (this.payments.has(id)) return this.repeat(this.find(id), request);
    if (!Number.isInteger(amount) || amount < MIN_AMOUNT) {
      throw new Refused(400, 'validation_error', 'Validation failed', 'amount is too small');
    }
    const card = source.type === 'applepay' ? cardInWallet(source.token) : this.tokens.get(source.token);
    if (!card) throw new Refused(400, 'invalid_request_error', 'The token is invalid.');

    const verdict = verdictOn(card);
    const failsAtOnce = card === CARDS.notEnrolled || (verdict !== APPROVED && this.readings.declinesAtOnce);
    const isChallenged = source.type === 'token' && source['3ds'] === true && !failsAtOnce;
    const payment: Payment = {
      id,
      status: 'initiated',
      request,
      card,
      verdict: null,
      challenge: isChallenged ? randomUUID() : null,
      isAbandoned: false,
      blindReads: this.readings.blindReads,
      captured: 0,
      refunded: 0,
      times: { created_at: this.now(), updated_at: this.now() },
    };
    this.payments.set(id, payment);
    if (!isChallenged) this.conclude(payment, verdict);
    return payment;
  }

  decide(challenge: string, isPassed: boolean): Payment | undefined {
    const payment = this.all().find((candidate) => candidate.challenge === challenge);
    const isRevived = payment?.status === 'failed' && payment.isAbandoned && this.readings.failedTurnsPaid;
    if (payment && (payment.status === 'initiated' || isRevived)) {
      this.conclude(
        payment,
        isPassed ? verdictOn(payment.card) : { code: null, message: '3DS: authentication failed' },
      );
    }
    return payment;
  }

  capture(payment: Payment, amount = payment.request.amount): Payment {
    if (payment.status !== 'authorized') throw invalid('Only an authorized payment can be captured.');
    if (amount > payment.request.amount) throw invalid('The amount exceeds what was authorized.');
    payment.captured = amount;
    this.move(payment, 'charge', amount);
    return this.become(payment, 'captured');
  }

  void(payment: Payment): Payment {
    if (!['authorized', 'paid', 'captured'].includes(payment.status)) throw invalid('The payment cannot be voided.');
    if (payment.status !== 'authorized') this.move(payment, 'reversal', payment.captured || payment.request.amount);
    return this.become(payment, 'voided');
  }

  refund(payment: Payment, asked?: number): Payment {
    const left = (payment.captured || payment.request.amount) - payment.refunded;
    const amount = asked ?? left;
    if (payment.status === 'refunded' && this.readings.refunds === 'one') throw invalid('Payment is already refunded.');
    if (!['paid', 'captured', 'refunded'].includes(payment.status)) throw invalid('The payment cannot be refunded.');
    if (amount < MIN_AMOUNT || amount > left) throw invalid('The amount cannot be refunded.');
    payment.refunded += amount;
    this.move(payment, 'refund', amount);
    return this.become(payment, 'refunded');
  }

  /** As the API gives it. */
  present(payment: Payment, origin: string) {
    const { id, status, request, card, verdict, challenge, captured, refunded, times } = payment;
    const { amount, currency = 'SAR', description, callback_url, metadata = null } = request;
    const source = {
      type: request.source.type === 'token' ? 'creditcard' : request.source.type,
      company: companyOf(card),
      name: 'Test Card',
      number: `${card.slice(0, 4)}-${card.slice(4, 6)}XX-XXXX-${card.slice(-4)}`,
      message: verdict?.message ?? null,
      reference_number: verdict === APPROVED ? String(+times.created_at).slice(-12) : null,
      transaction_url: status === 'initiated' ? `${origin}/v1/card_auth/${challenge}/prepare` : null,
      ...(this.readings.bankCodes && { response_code: verdict?.code ?? null }),
    };
    const dates = { captured_at: null, refunded_at: null, voided_at: null, ...times };
    return { id, status, amount, currency, captured, refunded, description, callback_url, metadata, source, ...dates };
  }

  private repeat(payment: Payment, request: Creation): Payment {
    const { repeats } = this.readings;
    if (repeats === 'replayed' && JSON.stringify(request) === JSON.stringify(payment.request)) return payment;
    if (repeats === 'already_created') throw new Refused(400, 'invalid_request_error', 'Payment is already created.');
    throw new Refused(400, 'used_given_id', 'The id is taken.');
  }

  private conclude(payment: Payment, verdict: Verdict): void {
    const { amount, source } = payment.request;
    const approvedAs = source.manual ? 'authorized' : 'paid';
    payment.verdict = verdict;
    this.become(payment, verdict === APPROVED ? approvedAs : 'failed');
    if (payment.status === 'paid') this.move(payment, 'charge', amount);
  }

  private become(payment: Payment, status: string): Payment {
    payment.status = status;
    payment.times.updated_at = this.now();
    if (status === 'captured' || status === 'refunded' || status === 'voided')
      payment.times[`${status}_at`] = this.now();
    return payment;
  }

  private move({ id, request }: Payment, kind: string, amount: number): void {
    const { currency = 'SAR', metadata } = request;
    this.entries.push({ kind, reference: metadata?.reference ?? '', amount, currency, paymentId: id, at: this.now() });
  }
}
