import { inEveryCurrency } from './amount-rules';
import { decide, newPayment } from './decide';
import type { Action, CallKind, Decision, Input, ProviderFacts } from './decision';
import type { HandOutcome, Reading } from './hand-decision';
import type { Movement } from './ledger';
import { DAY_MS, HOUR_MS } from './limits';
import { MAX_AMOUNT } from './money';
import type { Outcome, Traits } from './outcome';
import { nextAttempt, type Payment, type PaymentTerms } from './payment';

export const TRAITS: Traits = {
  keyLifetimeMs: DAY_MS,
  resendable: ['charge', 'capture', 'void', 'refund'],
  prepares: false,
  closesAfterAction: true,
  refundsHaveIds: true,
  singleRefund: false,
  holdLifetimeMs: 7 * DAY_MS,
  deadlineMs: 10_000,
  maxCallsInFlight: 100,
  maxCallsPerSecond: 100,
  methods: ['card'],
  amounts: inEveryCurrency({ min: 1, max: MAX_AMOUNT, step: 1 }),
};

const START = new Date('2027-01-04T09:00:00Z');

export const CARD = {
  source: 'tok_ok',
  method: 'card',
  addressHash: null,
  blocked: null,
  returnBase: 'https://pay.example/return/',
};

export const UNKNOWN = { kind: 'unknown', reason: 'timeout' } as const;
export const ABSENT = { kind: 'absent' } as const;
export const CLOSED = { kind: 'closed', holdPossible: false } as const;
export const NOT_SENT = { kind: 'not_sent', reason: 'refused' } as const;
export const REJECTED = { kind: 'rejected', reason: 'source' } as const;
export const DECLINED = { kind: 'declined', code: 'card_declined', holdPossible: false, providerId: 'p_1' } as const;
export const CHALLENGED = {
  kind: 'requires_action',
  providerId: 'p_1',
  action: { type: 'redirect', url: 'https://bank.example/3ds' },
} as const;

export function terms(overrides: Partial<PaymentTerms> = {}): PaymentTerms {
  return {
    id: 'pay_1',
    merchantId: 'mer_1',
    providerAccountId: 'acc_1',
    reference: '482173059164',
    token: 't_1',
    keySeed: 'seed',
    flow: 'checkout',
    capture: 'automatic',
    amount: 1000,
    currency: 'SAR',
    orderId: null,
    description: null,
    items: [],
    metadata: {},
    customerEmail: null,
    customerPhone: null,
    returnUrl: null,
    cancelUrl: null,
    locale: null,
    expiresAt: new Date(START.getTime() + HOUR_MS),
    ...overrides,
  };
}

export function inputOf(action: Action, provider: Partial<ProviderFacts> = {}): Input {
  return {
    action,
    cause: { actor: 'worker', requestId: null },
    provider: { traits: TRAITS, account: 'shop', mode: 'sandbox', isAvailable: true, ...provider },
    caseOwner: 'owner@shop.example',
  };
}

/** One payment on a clock of its own, with every decision taken as committed. */
export class Story {
  now = START;
  isProviderUp = true;
  payment: Payment;
  last!: Decision;
  readonly decisions: Decision[] = [];
  readonly traits: Traits;

  constructor(overrides: Partial<PaymentTerms> = {}, traits: Partial<Traits> = {}) {
    this.traits = { ...TRAITS, ...traits };
    this.payment = newPayment(terms(overrides), this.now);
    this.do({ type: 'create', charge: overrides.flow === 'direct' ? CARD : null });
  }

  /** The newest operation. */
  get operation() {
    return this.payment.operations.at(-1) as Payment['operations'][number];
  }

  get calls() {
    return this.last.calls.map((call) => call.kind);
  }

  get transfers() {
    return this.decisions.flatMap((decision) => decision.changes?.transfers ?? []);
  }

  /** What merchant and customer have been told. A notice shows as `notice:` and its kind. */
  get told() {
    const announcements = this.decisions.flatMap((decision) => decision.changes?.announcements ?? []);
    return announcements.map(({ type, notice }) => (notice ? `notice:${notice}` : type));
  }

  get openCases() {
    return this.payment.cases.filter(({ resolvedAt }) => !resolvedAt).map(({ kind }) => kind);
  }

  do(action: Action) {
    this.last = decide(
      this.payment,
      inputOf(action, { traits: this.traits, isAvailable: this.isProviderUp }),
      this.now,
    );
    this.payment = this.last.payment;
    this.decisions.push(this.last);
    return this;
  }

  wait(ms: number) {
    this.now = new Date(this.now.getTime() + ms);
    return this;
  }

  attempt(overrides: Partial<Action & { type: 'attempt' }> = {}) {
    const number = nextAttempt(this.payment);
    return this.do({ type: 'attempt', number, charge: CARD, notAfter: null, email: null, locale: null, ...overrides });
  }

  check() {
    return this.do({ type: 'check', operationId: this.operation.id });
  }

  hears(call: CallKind, outcome: Outcome, { id, revision } = this.operation) {
    return this.do({ type: 'answer', operationId: id, revision, call, outcome });
  }

  /** The provider's truthful "yes" to the newest operation. */
  yes(kind: 'succeeded' | 'authorized' = 'succeeded', evidence = {}): Outcome {
    const { amount, id } = this.operation;
    return {
      kind,
      providerId: `p_${id}`,
      evidence: { amount, currency: 'SAR', account: 'shop', mode: 'sandbox', ...evidence },
    };
  }

  hearsYes(call: CallKind = 'send', kind: 'succeeded' | 'authorized' = 'succeeded') {
    return this.hears(call, this.yes(kind));
  }

  /** A line of the provider's list, as the newest operation would have made it. */
  movement(overrides: Partial<Movement> = {}): Movement {
    const { id, kind, amount, chargeId } = this.operation;
    const providerId = `p_${kind === 'capture' ? chargeId : id}`;
    return {
      kind: kind === 'refund' ? kind : 'charge',
      providerId,
      amount,
      currency: 'SAR',
      at: this.now,
      ...overrides,
    };
  }

  /** A person decides the newest operation, having been shown this answer and these movements. */
  byHand(as: HandOutcome, outcome: Outcome, movements: Movement[] | null = null, shown: Partial<Reading> = {}) {
    const { id: operationId, revision, closing } = this.operation;
    const activity = movements && { movements, disputes: [] };
    const reading = { revision, call: closing ? 'close' : 'lookup', outcome, activity, ...shown } as const;
    return this.do({ type: 'decide_outcome', operationId, as, reading, by: 'a@shop.example', reason: 'Phoned them' });
  }

  /** The first send goes unanswered, is not found, and is sent again. */
  resent() {
    return this.hears('send', UNKNOWN).wait(1_000).hears('lookup', ABSENT);
  }
}

export const charging = (traits: Partial<Traits> = {}) => new Story({}, traits).attempt();
export const paid = (traits: Partial<Traits> = {}) => charging(traits).hearsYes();
export const held = (traits: Partial<Traits> = {}) =>
  new Story({ capture: 'manual' }, traits).attempt().hearsYes('send', 'authorized');
