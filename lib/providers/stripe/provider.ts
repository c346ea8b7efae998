import { z } from 'zod';
import type { AmountRule, AmountRules } from '@/lib/domain/amount-rules';
import { DAY_MS, HOUR_MS } from '@/lib/domain/limits';
import { CURRENCIES, CURRENCY_DECIMALS, type Currency } from '@/lib/domain/money';
import type { OperationKind, Outcome, Traits } from '@/lib/domain/outcome';
import type { Adapter, BrowserSetup, OperationRequest, Provider, ProviderAccount } from '@/lib/providers/port';
import { credentialsSchema, describeKeys } from './account';
import { closeCharge, confirmCharge, lookUpCharge, prepareCharge } from './charges';
import { openSession, outcomeOf, required, type Session } from './client';
import { captureHold, lookUpHold, voidHold } from './holds';
import { id, listOf } from './objects';
import { lookUpRefund, sendRefund } from './refunds';
import { inspect, listCharges, listDisputes, listMovements, listSettlements } from './reports';
import { settlementFormat } from './settlement-file';
import { readWebhook } from './webhooks';

/** In minor units. */
const MAX_AMOUNT = 99_999_999;
const SCRIPT_ORIGINS = ['https://js.stripe.com', 'https://*.js.stripe.com'];

/** The least charge depends on what the account settles in, and does not hold for refunds, so Stripe judges it. */
function amountRule(currency: Currency): AmountRule {
  const step = CURRENCY_DECIMALS[currency] === 3 ? 10 : 1;
  return { min: step, max: MAX_AMOUNT - (MAX_AMOUNT % step), step };
}

// Stripe counts each of these in its ISO 4217 minor unit. That is not so of every currency: ISK and UGX differ.
const amounts: AmountRules = Object.fromEntries(
  CURRENCIES.filter((currency) => currency !== 'IQD').map((currency) => [currency, amountRule(currency)]),
);

const traits: Traits = {
  // Stripe may drop a key after 24 hours by its own clock.
  keyLifetimeMs: 23 * HOUR_MS,
  resendable: ['charge', 'capture', 'void', 'refund'],
  prepares: true,
  closesAfterAction: true,
  refundsHaveIds: true,
  singleRefund: false,
  // The shortest of the card networks' holds.
  holdLifetimeMs: 4 * DAY_MS + 18 * HOUR_MS,
  deadlineMs: 30_000,
  maxCallsInFlight: 64,
  // Stripe's limit for one endpoint, and for a whole test account.
  maxCallsPerSecond: 25,
  // To Stripe, Apple Pay and Google Pay are cards.
  methods: ['card'],
  amounts,
};

type Call = (session: Session, request: OperationRequest) => Promise<Outcome>;

const CALLS: Record<OperationKind, { send: Call; lookup: Call }> = {
  charge: { send: confirmCharge, lookup: lookUpCharge },
  capture: { send: captureHold, lookup: lookUpHold },
  void: { send: voidHold, lookup: lookUpHold },
  refund: { send: sendRefund, lookup: lookUpRefund },
};

async function identify(session: Session): Promise<string> {
  const schema = z.object({ object: z.literal('account'), id });
  const reply = await session.ask(schema, (api) => api.accounts.retrieveCurrent());
  if (reply.kind === 'refusal' && outcomeOf(reply).kind === 'rejected') {
    throw new Error('Stripe refused the secret key, or the key may not read its account');
  }
  return required(reply, "the account's id").id;
}

async function ping(session: Session): Promise<boolean> {
  const reply = await session.ask(listOf(z.unknown()), (api) => api.paymentIntents.list({ limit: 1 }));
  return reply.kind === 'value' || outcomeOf(reply).kind === 'rejected';
}

function connect(account: ProviderAccount): Adapter {
  const credentials = credentialsSchema.parse(account.credentials);
  const until = (signal: AbortSignal): Session => openSession(account, credentials, signal);
  return {
    identify: (signal) => identify(until(signal)),
    prepare: (request, signal) => prepareCharge(until(signal), request),
    send: (request, signal) => CALLS[request.kind].send(until(signal), request),
    lookup: (request, signal) => CALLS[request.kind].lookup(until(signal), request),
    close: (request, signal) => closeCharge(until(signal), request),
    inspect: ({ providerId }, signal) => inspect(until(signal), providerId),
    charges: (period, cursor, signal) => listCharges(until(signal), period, cursor),
    movements: (period, cursor, signal) => listMovements(until(signal), period, cursor),
    disputes: (period, cursor, signal) => listDisputes(until(signal), period, cursor),
    settlements: (period, cursor, signal) => listSettlements(until(signal), period, cursor),
    readWebhook: (delivery, secrets) => readWebhook(account, delivery, secrets),
    ping: (signal) => ping(until(signal)),
  };
}

function browserSetup({ credentials }: ProviderAccount): BrowserSetup {
  return {
    config: { publishableKey: credentialsSchema.parse(credentials).publishableKey },
    sources: {
      script: SCRIPT_ORIGINS,
      frame: [...SCRIPT_ORIGINS, 'https://hooks.stripe.com'],
      connect: ['https://api.stripe.com'],
    },
  };
}

export const stripeProvider: Provider = {
  traits,
  settlementFormat,
  credentials: credentialsSchema,
  describeKeys,
  trialSources: {
    pays: async () => 'pm_card_visa',
    declines: async () => 'pm_card_visa_chargeDeclined',
    waits: async () => 'pm_card_authenticationRequired',
  },
  connect,
  browserSetup,
};
