import {
  ApiError,
  CARDS,
  type Card,
  type Charge,
  type Dispute,
  type Entry,
  type Intent,
  type Metadata,
  newId,
  type Refund,
  type StripeObject,
} from './objects';

const HOUR_MS = 3_600_000;
const TOKEN_LIFETIME_MS = 12 * HOUR_MS;
const HOLD_LIFETIME_MS = 7 * 24 * HOUR_MS;
const FEE = { share: 0.029, fixed: 30, forDispute: 1_500, taxShare: 0.05 };
const CANCELABLE = ['requires_payment_method', 'requires_action', 'requires_capture'];

/** What Stripe's documentation leaves open, or leaves to the account. */
export interface Readings {
  /** Whether a used ConfirmationToken is refused by name and before execution, or namelessly and for good. */
  namesUsedToken: boolean;
  /** What a PaymentIntent says when a charge completes after its cancel. */
  statusAfterLateCharge: 'succeeded' | 'canceled';
  /** Whether a pending refund is out of the balance already. */
  debitsPendingRefunds: boolean;
  /** If the account settles in one currency: its code, and its minor units for each one charged. */
  settlement?: { currency: string; rate: number };
}

type Of<Name> = Extract<StripeObject, { object: Name }>;

/** One Stripe account's objects, and all that can happen to them. */
export class Account {
  readonly id = newId('acct');
  /** Oldest first. */
  readonly objects = new Map<string, StripeObject>();
  private readonly tokens = new Map<string, { card: Card; madeAt: number; used: boolean }>();
  private readonly cards = new Map<string, Card>();
  private aheadMs = 0;

  constructor(private readonly readings: Readings) {}

  now(): number {
    return Date.now() + this.aheadMs;
  }

  advance(ms: number): void {
    this.aheadMs += ms;
    for (const intent of this.all('payment_intent')) {
      const hasLapsed = intent.status === 'requires_capture' && this.now() >= intent.created * 1_000 + HOLD_LIFETIME_MS;
      if (hasLapsed) intent.status = 'canceled';
    }
  }

  all<Name extends StripeObject['object']>(name: Name): Of<Name>[] {
    return [...this.objects.values()].filter((item): item is Of<Name> => item.object === name);
  }

  get<Name extends StripeObject['object']>(name: Name, id: string | null): Of<Name> {
    const found = this.objects.get(id ?? '');
    if (found?.object !== name) throw new ApiError(404, { code: 'resource_missing', param: 'id' }, true);
    return found as Of<Name>;
  }

  /** What Stripe's script does with a card. */
  tokenize(paymentMethod: string): string {
    const id = newId('ctoken');
    this.tokens.set(id, { card: this.cardOf(paymentMethod), madeAt: this.now(), used: false });
    return id;
  }

  cardOf(paymentMethod: string): Card {
    const card = CARDS[paymentMethod];
    if (!card) throw new ApiError(400, { code: 'resource_missing', param: 'payment_method' }, true);
    return card;
  }

  redeem(id: string): Card {
    const token = this.tokens.get(id);
    const param = 'confirmation_token';
    if (!token || this.now() > token.madeAt + TOKEN_LIFETIME_MS) {
      throw new ApiError(400, { code: 'resource_missing', param }, true);
    }
    if (token.used) throw this.readings.namesUsedToken ? new ApiError(400, { param }, true) : new ApiError(400, {});
    token.used = true;
    return token.card;
  }

  create(fields: Pick<Intent, 'amount' | 'currency' | 'capture_method' | 'metadata'>): Intent {
    const intent = this.add<Intent>('pi', {
      object: 'payment_intent',
      status: 'requires_payment_method',
      amount_received: 0,
      client_secret: '',
      livemode: false,
      last_payment_error: null,
      latest_charge: null,
      next_action: null,
      ...fields,
    });
    intent.client_secret = `${intent.id}_${newId('secret')}`;
    return intent;
  }

  update(intent: Intent, metadata: Metadata): Intent {
    return Object.assign(intent, { metadata: { ...intent.metadata, ...metadata }, last_payment_error: null });
  }

  confirm(intent: Intent, findCard: () => Card): Intent {
    expectStatus(intent, ['requires_payment_method']);
    const card = findCard();
    this.cards.set(intent.id, card);
    intent.last_payment_error = null;
    if (card.challenges) {
      const stripe_js = `https://hooks.stripe.com/3d_secure_2/hosted?client_secret=${intent.client_secret}`;
      return Object.assign(intent, { status: 'requires_action', next_action: { use_stripe_sdk: { stripe_js } } });
    }
    this.charge(intent, card);
    if (intent.last_payment_error) throw new ApiError(402, intent.last_payment_error);
    return intent;
  }

  /** Stripe finishes a charge whose confirm it had answered with a 500, even if it was canceled meanwhile. */
  completeLate(intent: Intent): void {
    const wasCanceled = intent.status === 'canceled';
    this.charge(intent, this.cardOf('pm_card_visa'));
    if (wasCanceled) intent.status = this.readings.statusAfterLateCharge;
  }

  decideChallenge(clientSecret: string, decision: 'pass' | 'fail'): void {
    const intent = this.all('payment_intent').find(({ client_secret }) => client_secret === clientSecret);
    const card = this.cards.get(intent?.id ?? '');
    if (!card || intent?.status !== 'requires_action') return;
    intent.next_action = null;
    intent.status = 'requires_payment_method';
    if (decision === 'pass') this.charge(intent, card);
    else intent.last_payment_error = { type: 'invalid_request_error', code: 'payment_intent_authentication_failure' };
  }

  cancel(intent: Intent): Intent {
    expectStatus(intent, CANCELABLE);
    return Object.assign(intent, { status: 'canceled', last_payment_error: null, next_action: null });
  }

  capture(intent: Intent, amount = intent.amount): Intent {
    expectStatus(intent, ['requires_capture']);
    if (amount > intent.amount) throw new ApiError(400, { code: 'amount_too_large', param: 'amount_to_capture' });
    const charge = this.get('charge', intent.latest_charge);
    charge.amount_captured = amount;
    charge.balance_transaction = this.enter('charge', charge, amount, Math.round(amount * FEE.share) + FEE.fixed).id;
    return Object.assign(intent, { status: 'succeeded', amount_received: amount });
  }

  refund(intent: Intent, asked: number | undefined, metadata: Metadata): Refund {
    if (intent.amount_received === 0) throw new ApiError(400, { code: 'payment_intent_unexpected_state' });
    const isOn = ({ payment_intent }: Refund | Dispute): boolean => payment_intent === intent.id;
    if (this.all('dispute').some((dispute) => isOn(dispute) && dispute.status !== 'won')) {
      throw new ApiError(400, { code: 'charge_disputed' });
    }
    const standing = this.all('refund').filter((refund) => isOn(refund) && refund.status !== 'failed');
    const left = standing.reduce((rest, { amount }) => rest - amount, intent.amount_received);
    if (left === 0) throw new ApiError(400, { code: 'charge_already_refunded' });
    const amount = asked ?? left;
    if (amount > left) throw new ApiError(400, { code: 'amount_too_large', param: 'amount' });

    const fields = { ...this.against(intent), amount, metadata, balance_transaction: null };
    const refund = this.add<Refund>('re', { object: 'refund', status: 'pending', ...fields });
    if (this.readings.debitsPendingRefunds) refund.balance_transaction = this.enter('refund', refund, -amount).id;
    if (!this.cards.get(intent.id)?.refundsWait) this.endRefund(refund, 'succeeded');
    return refund;
  }

  /** A refund may fail even after it has succeeded. */
  endRefund(refund: Refund, status: 'succeeded' | 'failed'): void {
    refund.status = status;
    if (status === 'succeeded') refund.balance_transaction ??= this.enter('refund', refund, -refund.amount).id;
    else if (refund.balance_transaction) {
      refund.failure_balance_transaction = this.enter('refund_failure', refund, refund.amount).id;
    }
  }

  dispute(intent: Intent, amount: number): Dispute {
    const fields = { ...this.against(intent), amount, balance_transactions: [] };
    const dispute = this.add<Dispute>('du', { object: 'dispute', status: 'needs_response', ...fields });
    dispute.balance_transactions.push(this.enter('dispute', dispute, -amount, FEE.forDispute));
    return dispute;
  }

  endDispute(dispute: Dispute, status: 'won' | 'lost'): void {
    dispute.status = status;
    if (status === 'won') dispute.balance_transactions.push(this.enter('dispute_reversal', dispute, dispute.amount));
  }

  payOut(amount: number, currency: string): Entry {
    return this.enter('payout', this.add<Of<'payout'>>('po', { object: 'payout', amount, currency }), -amount);
  }

  /** Writes a balance transaction. */
  enter(category: string, source: { id: string | null; currency: string }, presented: number, stripeFee = 0): Entry {
    const { currency, rate } = this.readings.settlement ?? { currency: source.currency, rate: 1 };
    const amount = currency === source.currency ? presented : Math.round(presented * rate);
    const tax = Math.round(stripeFee * FEE.taxShare);
    const details = [
      { type: 'stripe_fee', amount: stripeFee },
      { type: 'tax', amount: tax },
    ];
    return this.add<Entry>('txn', {
      object: 'balance_transaction',
      reporting_category: category,
      source: source.id,
      amount,
      currency,
      fee: stripeFee + tax,
      net: amount - stripeFee - tax,
      fee_details: details.filter((detail) => detail.amount > 0),
    });
  }

  private charge(intent: Intent, { last4, decline }: Card): void {
    intent.latest_charge = this.add<Charge>('ch', {
      object: 'charge',
      status: decline ? 'failed' : 'succeeded',
      amount: intent.amount,
      amount_captured: 0,
      currency: intent.currency,
      payment_intent: intent.id,
      metadata: { ...intent.metadata },
      balance_transaction: null,
      payment_method_details: { card: { brand: 'visa', last4, authorization_code: decline ? null : '482913' } },
    }).id;
    if (decline) {
      intent.last_payment_error = { type: 'card_error', code: 'card_declined', decline_code: decline };
      return;
    }
    intent.status = 'requires_capture';
    if (intent.capture_method !== 'manual') this.capture(intent);
  }

  private against(intent: Intent): Pick<Refund, 'charge' | 'payment_intent' | 'currency'> {
    return {
      charge: this.get('charge', intent.latest_charge).id,
      payment_intent: intent.id,
      currency: intent.currency,
    };
  }

  private add<Item extends StripeObject>(prefix: string, fields: Omit<Item, 'id' | 'created'>): Item {
    const item = { id: newId(prefix), created: Math.floor(this.now() / 1_000), ...fields } as Item;
    this.objects.set(item.id, item);
    return item;
  }
}

function expectStatus({ status }: Intent, allowed: string[]): void {
  if (!allowed.includes(status)) throw new ApiError(400, { code: 'payment_intent_unexpected_state' });
}
