import { randomUUID } from 'node:crypto';
import type { Hono } from 'hono';
import { createApi } from '@/e2e/stand-ins/moyasar/api';
import { APPROVED, CARDS } from '@/e2e/stand-ins/moyasar/cards';
import { Gateway, type Payment, Refused } from '@/e2e/stand-ins/moyasar/gateway';
import { accountNameOf } from '@/lib/providers/moyasar/account';
import type { ChargeFacts } from '../checker/facts';
import { PROVIDER_URL } from '../names';
import type { Letter } from '../network';
import type { World } from '../world';
import { type Bank, isPossible } from './bank';
import { askApp } from './http';

const KEYS = { secretKey: 'sk_test_key', publishableKey: 'pk_test_key' };
const NUMBERS = { pays: CARDS.mada, challenges: CARDS.visa, declines: CARDS.declined };

class MoyasarBank implements Bank {
  readonly name = 'moyasar';
  readonly account = accountNameOf(KEYS);
  readonly credentials = { ...KEYS, url: PROVIDER_URL };
  private readonly gateway: Gateway;
  private readonly app: Hono;
  private readonly refundedInDashboard = new Set<string>();
  /** The status that the last webhook about each payment was sent for. */
  private readonly announced = new Map<Payment, string>();

  readonly meddlings: Bank['meddlings'] = {
    dashboard_refund: this.onPayment(['paid', 'captured'], (payment) =>
      this.refundedInDashboard.add(this.gateway.refund(payment).id),
    ),
    dashboard_capture: this.onPayment(['authorized'], (payment) => this.gateway.capture(payment)),
    dashboard_void: this.onPayment(['authorized'], (payment) => this.gateway.void(payment)),
    reversal: this.onPayment(['paid', 'captured'], (payment) => this.gateway.void(payment)),
  };

  constructor(private readonly world: World) {
    const { random } = world;
    this.gateway = new Gateway({
      repeats: random.pick(['replayed', 'used_given_id', 'already_created'] as const),
      blindReads: random.pick([0, 0, 1, 3]),
      // A refund has no key. Were a second one allowed, any copy that the network made would be paid out.
      refunds: 'one',
      failedTurnsPaid: random.chance(0.5),
      declinesAtOnce: random.chance(0.5),
      bankCodes: random.chance(0.5),
      pageSize: 40,
      pagesShift: false,
    });
    this.app = createApi({ gateway: this.gateway, keys: KEYS, settlements: [], origin: () => PROVIDER_URL });
  }

  async serve(letter: Letter) {
    const reply = await askApp(this.app, letter);
    if (letter.method === 'GET') return reply;
    this.announce();
    return this.world.faults.strikes('provider_error') ? { status: 500, text: '{"type":"api_error"}' } : reply;
  }

  sign: Bank['sign'] = (body, secret_token) => ({
    headers: {},
    body: JSON.stringify({ ...JSON.parse(body), secret_token }),
  });

  tokenize: Bank['tokenize'] = (card) =>
    card === 'invalid' ? 'token_unheardOf' : this.gateway.tokenize(NUMBERS[card]);

  decideChallenge: Bank['decideChallenge'] = (action, isPassed) => {
    const challenge = (action.type === 'redirect' && action.url.split('/').at(-2)) || '';
    const payment = this.gateway.decide(challenge, isPassed);
    if (payment?.isAbandoned && payment.verdict === APPROVED) this.world.faults.count('late_money');
    this.announce();
  };

  chargesOf(reference: string): ChargeFacts[] {
    return this.payments(reference).map(({ id, request, status, verdict, isAbandoned, refunded }) => ({
      attemptId: request.callback_url?.split('/').at(-1) ?? '',
      amount: request.amount,
      wasApproved: verdict === APPROVED,
      isHeld: status === 'authorized',
      wentBackOnNo: isAbandoned && verdict === APPROVED,
      lostInDisputes: 0,
      refundsAsked: refunded > 0 && !this.refundedInDashboard.has(id) ? [refunded] : [],
      movements: this.gateway.entries.filter(({ paymentId }) => paymentId === id),
    }));
  }

  private payments(reference: string): Payment[] {
    return this.gateway.all().filter(({ request }) => request.metadata?.reference === reference);
  }

  private onPayment(statuses: string[], act: (payment: Payment) => unknown) {
    return (reference: string) => {
      const payment = this.payments(reference).find(({ status }) => statuses.includes(status));
      const isDone = payment !== undefined && isPossible(Refused, () => act(payment));
      this.announce();
      return isDone;
    };
  }

  private announce(): void {
    for (const payment of this.gateway.all()) {
      const { id, status } = payment;
      if (status === 'initiated' || this.announced.get(payment) === status) continue;
      this.announced.set(payment, status);
      this.world.provider.notify(
        JSON.stringify({ id: randomUUID(), type: `payment_${status}`, live: false, data: { id } }),
      );
    }
  }
}

export const moyasarBank = (world: World): Bank => new MoyasarBank(world);
