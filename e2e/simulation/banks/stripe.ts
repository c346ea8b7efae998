import { Account } from '@/e2e/stand-ins/stripe/account';
import { Api } from '@/e2e/stand-ins/stripe/api';
import { ApiError, type Intent, newId } from '@/e2e/stand-ins/stripe/objects';
import type { ChargeFacts } from '../checker/facts';
import { PROVIDER_URL } from '../names';
import type { Letter } from '../network';
import { DAY, MINUTE, SECOND } from '../runtime/time';
import type { World } from '../world';
import { type Bank, isPossible } from './bank';
import { askApp, signedIn } from './http';

const METHODS = {
  pays: 'pm_card_visa',
  declines: 'pm_card_visa_chargeDeclined',
  challenges: 'pm_card_authenticationRequired',
};

class StripeBank implements Bank {
  readonly name = 'stripe';
  readonly account: string;
  readonly credentials = { secretKey: 'sk_test_key', publishableKey: 'pk_test_key', url: PROVIDER_URL };
  readonly sign = signedIn('stripe-signature');
  private readonly stripe: Account;
  private readonly api: Api;
  private readonly revived = new Set<Intent>();
  /** What the last webhook about each object was sent for. */
  private readonly announced = new Map<string, string>();

  readonly meddlings: Bank['meddlings'] = {
    // A refund has no guard but its key, so those are kept for as long as Stripe promises.
    keys_forgotten: () => this.api.forgetKeys((request) => !request.startsWith('/v1/refunds')) > 0,
    dashboard_refund: this.onIntent((intent) => this.stripe.refund(intent, this.world.random.between(1, 500), {})),
    dashboard_capture: this.onIntent((intent) => this.stripe.capture(intent)),
    dashboard_void: this.onIntent(
      (intent) => this.stripe.cancel(intent),
      ({ status }) => status === 'requires_capture',
    ),
    refund_returned: this.onIntent(
      (intent) => this.stripe.endRefund(this.standingRefunds(intent)[0], 'failed'),
      (intent) => this.standingRefunds(intent).length > 0,
    ),
    dispute: this.onIntent(
      (intent) => {
        const dispute = this.stripe.dispute(intent, intent.amount_received);
        this.muchLater(() => this.stripe.endDispute(dispute, this.world.random.pick(['won', 'lost'] as const)));
      },
      ({ amount_received }) => amount_received > 0,
    ),
    late_money: this.onIntent(
      (intent) => {
        this.stripe.completeLate(intent);
        this.revived.add(intent);
      },
      ({ status, capture_method, latest_charge }) =>
        status === 'canceled' && capture_method !== 'manual' && !latest_charge,
    ),
  };

  constructor(private readonly world: World) {
    const { random } = world;
    this.stripe = new Account({
      namesUsedToken: random.chance(0.5),
      statusAfterLateCharge: random.pick(['succeeded', 'canceled'] as const),
      debitsPendingRefunds: random.chance(0.5),
    });
    this.account = this.stripe.id;
    this.api = new Api(this.stripe, this.credentials.secretKey);
  }

  async serve(letter: Letter) {
    const { faults, random, scheduler } = this.world;
    if (letter.method === 'GET') return askApp(this.api.app, letter);
    const { path } = letter;
    if (faults.strikes('provider_error')) this.api.mishaps.push({ path, breaks: 'after' });
    else if (faults.strikes('provider_slow')) {
      this.api.mishaps.push({ path, waitsFor: scheduler.sleep(random.duration(100, 10 * MINUTE)) });
    }
    const reply = await askApp(this.api.app, letter);
    this.announce();
    return reply;
  }

  tokenize: Bank['tokenize'] = (card) => {
    if (card === 'invalid') return newId('ctoken');
    const refundsWait = card === 'pays' && this.world.faults.isDue('refund_pending');
    return this.stripe.tokenize(refundsWait ? 'pm_card_pendingRefund' : METHODS[card]);
  };

  decideChallenge: Bank['decideChallenge'] = (action, isPassed) => {
    if (action.type === 'script') this.stripe.decideChallenge(action.secret, isPassed ? 'pass' : 'fail');
    this.announce();
  };

  chargesOf(reference: string): ChargeFacts[] {
    const { stripe } = this;
    return this.intents(reference).map((intent) => ({
      attemptId: intent.metadata.marra_operation,
      amount: intent.amount,
      wasApproved: intent.latest_charge !== null && stripe.get('charge', intent.latest_charge).status === 'succeeded',
      isHeld: intent.status === 'requires_capture',
      wentBackOnNo: this.revived.has(intent),
      lostInDisputes: stripe
        .all('dispute')
        .reduce((sum, one) => (one.payment_intent === intent.id && one.status === 'lost' ? sum + one.amount : sum), 0),
      refundsAsked: this.standingRefunds(intent).flatMap(({ status, metadata, amount }) =>
        status === 'succeeded' && metadata.marra_operation ? amount : [],
      ),
      movements: stripe.all('balance_transaction').flatMap(({ source, reporting_category: category, amount }) => {
        const about = stripe.objects.get(source ?? '');
        // A pending refund may be out of the balance, but has not reached the customer.
        if (!about || !('payment_intent' in about) || about.payment_intent !== intent.id) return [];
        if (about.status === 'pending') return [];
        return { kind: category === 'dispute_reversal' ? 'dispute_return' : category, amount: Math.abs(amount) };
      }),
    }));
  }

  private intents(reference: string): Intent[] {
    return this.stripe.all('payment_intent').filter(({ metadata }) => metadata.marra_reference === reference);
  }

  private standingRefunds({ id }: Intent) {
    return this.stripe
      .all('refund')
      .filter(({ payment_intent, status }) => payment_intent === id && status !== 'failed');
  }

  private onIntent(act: (intent: Intent) => unknown, fits = (_intent: Intent) => true) {
    return (reference: string) => {
      const intent = this.intents(reference).findLast(fits);
      const isDone = intent !== undefined && isPossible(ApiError, () => act(intent));
      this.announce();
      return isDone;
    };
  }

  private muchLater(act: () => void): void {
    this.world.provider.later(this.world.random.duration(SECOND, 2 * DAY), () => {
      act();
      this.announce();
    });
  }

  /** Sends a webhook for each object whose status has changed, and sees that a pending refund ends. */
  private announce(): void {
    const { faults, random, provider } = this.world;
    for (const object of this.stripe.objects.values()) {
      if (!('status' in object) || object.object === 'charge' || object.status === 'requires_payment_method') continue;
      const state = object.object === 'payment_intent' ? `${object.status} ${object.amount_received}` : object.status;
      if (this.announced.get(object.id) === state) continue;
      this.announced.set(object.id, state);
      const type = `${object.object}.${object.status}`;
      provider.notify(JSON.stringify({ id: newId('evt'), type, livemode: false, data: { object } }));
      if (object.object !== 'refund' || object.status !== 'pending') continue;
      faults.count('refund_pending');
      const end = random.chance(0.8) ? 'succeeded' : 'failed';
      this.muchLater(() => object.status === 'pending' && this.stripe.endRefund(object, end));
    }
  }
}

export const stripeBank = (world: World): Bank => new StripeBank(world);
