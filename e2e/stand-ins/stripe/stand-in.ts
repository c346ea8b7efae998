import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import Stripe from 'stripe';
import type { Moved, StandIn, Variant } from '@/e2e/conformance/stand-in';
import { Account, type Readings } from './account';
import { Api, type Mishap } from './api';
import { type Intent, newId } from './objects';

const PAYMENT_METHODS = {
  pays: 'pm_card_visa',
  declines: 'pm_card_visa_chargeDeclined',
  challenges: 'pm_card_authenticationRequired',
};

const CALLS: StandIn['calls'] = {
  prepare: { method: 'POST', path: '/v1/payment_intents' },
  charge: { method: 'POST', path: '/confirm' },
  capture: { method: 'POST', path: '/capture' },
  void: { method: 'POST', path: '/cancel' },
  refund: { method: 'POST', path: '/v1/refunds' },
};

const LIKELIEST: Readings = { namesUsedToken: true, statusAfterLateCharge: 'succeeded', debitsPendingRefunds: true };
export const OTHER_READINGS: Readings = {
  namesUsedToken: false,
  statusAfterLateCharge: 'canceled',
  debitsPendingRefunds: false,
};

export interface StripeStandIn extends StandIn {
  /** The account's objects, for a test to read or to act on as Stripe or a bank would. */
  stripe: Account;
  mishaps: Mishap[];
  /** Oldest first. */
  intentsOf(reference: string): Intent[];
}

function movedAt(stripe: Account): Moved[] {
  return [...stripe.objects.values()].flatMap((item) => {
    if ((item.object !== 'charge' && item.object !== 'refund') || item.status !== 'succeeded') return [];
    const amount = item.object === 'charge' ? item.amount_captured : item.amount;
    const reference = stripe.get('payment_intent', item.payment_intent).metadata.marra_reference ?? '';
    return amount > 0 ? [{ kind: item.object, reference, amount, currency: item.currency.toUpperCase() }] : [];
  });
}

/** Signed by Stripe's own SDK. */
function signedEvent(type: string, object: object, secret: string): { headers: Record<string, string>; body: string } {
  const body = JSON.stringify({ id: newId('evt'), object: 'event', type, livemode: false, data: { object } }, null, 2);
  const signature = Stripe.webhooks.generateTestHeaderString({ payload: body, secret });
  return { headers: { 'content-type': 'application/json', 'stripe-signature': signature }, body };
}

export async function startStripe(readings: Partial<Readings> = {}): Promise<StripeStandIn> {
  const stripe = new Account({ ...LIKELIEST, ...readings });
  const keys = { secretKey: newId('sk_test'), publishableKey: newId('pk_test') };
  const { app, mishaps } = new Api(stripe, keys.secretKey);
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false }) as Server;
  // After a stall it would close an idle connection with a request waiting unread.
  server.keepAliveTimeout = 0;
  await once(server, 'listening');

  const intentsOf = (reference: string): Intent[] =>
    stripe.all('payment_intent').filter(({ metadata }) => metadata.marra_reference === reference);
  const paid = (reference: string): Intent =>
    stripe.get('payment_intent', intentsOf(reference).find(({ amount_received }) => amount_received > 0)?.id ?? null);

  return {
    provider: 'stripe',
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    account: stripe.id,
    stripe,
    mishaps,
    intentsOf,
    calls: CALLS,
    refusals: { '18.605 KWD': 'amount' },
    credentials: (url) => ({ ...keys, url }),
    refusedCredentials: (url) => ({ ...keys, secretKey: newId('sk_test'), url }),
    source: async (kind) => (kind === 'invalid' ? newId('ctoken') : stripe.tokenize(PAYMENT_METHODS[kind])),
    async decideChallenge(action, decision) {
      if (action.type !== 'script') throw new Error("Stripe's step is taken by its script");
      stripe.decideChallenge(action.secret, decision);
    },
    moved: async (reference) => movedAt(stripe).filter((moved) => !reference || moved.reference === reference),
    held: async (reference) =>
      intentsOf(reference).reduce((sum, { status, amount }) => sum + (status === 'requires_capture' ? amount : 0), 0),
    webhook: async (reference, secret) =>
      signedEvent('charge.refunded', { object: 'charge', payment_intent: paid(reference).id }, secret),
    async refundInDashboard(reference, amount) {
      stripe.refund(paid(reference), amount, {});
    },
    advance: (ms) => stripe.advance(ms),
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

export const variants: Variant[] = [
  { name: 'as it is likeliest', start: () => startStripe() },
  {
    name: 'read the other way, and settling in another currency',
    start: () => startStripe({ ...OTHER_READINGS, settlement: { currency: 'chf', rate: 0.25 } }),
  },
];
