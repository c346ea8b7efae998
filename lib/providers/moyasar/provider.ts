import { z } from 'zod';
import { DAY_MS } from '@/lib/domain/limits';
import { type Currency, MAX_AMOUNT } from '@/lib/domain/money';
import type { Traits } from '@/lib/domain/outcome';
import type { Adapter, BrowserSetup, Provider, ProviderAccount } from '@/lib/providers/port';
import { accountNameOf, credentialsSchema, describeKeys, modeOf, originOf } from './account';
import { APPLE_PAY } from './card-form/apple-pay-source';
import { Client } from './client';
import { listCharges, listMovements } from './lists';
import { givenIdOf, Operations } from './operations';
import { settlementFormat } from './settlement-file';
import { listSettlements } from './settlements';
import { readWebhook } from './webhooks';

/** Those that Moyasar's documentation or the table in its own form names, with the decimals of ISO 4217. */
const CURRENCIES: Currency[] = ['SAR', 'BHD', 'CAD', 'CHF', 'JOD', 'JPY', 'KRW', 'KWD', 'OMR', 'TND'];
const MIN_MINOR_UNITS = 100;

const traits: Traits = {
  // A `given_id` is the payment's own id, and lasts as long. No charge is resent for nearly so long as this.
  keyLifetimeMs: DAY_MS,
  // A hold can be captured or voided only once, which does the work of a key. A refund has no such guard.
  resendable: ['charge', 'capture', 'void'],
  prepares: true,
  closesAfterAction: false,
  refundsHaveIds: false,
  singleRefund: true,
  // The shorter of the two lives that Moyasar's pages give a mada hold.
  holdLifetimeMs: 7 * DAY_MS,
  deadlineMs: 20_000,
  // Moyasar does not publish its limits.
  maxCallsInFlight: 64,
  maxCallsPerSecond: 50,
  methods: ['card', APPLE_PAY],
  amounts: Object.fromEntries(CURRENCIES.map((code) => [code, { min: MIN_MINOR_UNITS, max: MAX_AMOUNT, step: 1 }])),
};

function connect({ account, credentials: given }: ProviderAccount): Adapter {
  const credentials = credentialsSchema.parse(given);
  const mode = modeOf(credentials.secretKey);
  const client = new Client(originOf(credentials), credentials.secretKey);
  const operations = new Operations(client, { account, mode }, credentials.applePay === true);
  return {
    async identify(signal): Promise<string> {
      await client.read('/payments', z.object({ payments: z.array(z.unknown()) }), signal);
      return accountNameOf(credentials);
    },
    prepare: (request) => operations.prepare(request),
    send: (request, signal) => operations.send(request, signal),
    lookup: (request, signal) => operations.lookup(request, signal),
    close: (request, signal) => operations.close(request, signal),
    inspect: ({ providerId }, signal) => operations.inspect(providerId, signal),
    charges: (period, cursor, signal) => listCharges(client, period, cursor, signal),
    movements: (period, cursor, signal) => listMovements(client, period, cursor, signal),
    // Moyasar has no dispute to list. A chargeback shows only as a line of a settlement.
    disputes: async () => ({ items: [], cursor: null }),
    settlements: (period, cursor, signal) => listSettlements(client, period, cursor, signal),
    readWebhook: (delivery, secrets) => readWebhook(mode, delivery, secrets),
    async ping(signal): Promise<boolean> {
      const { kind } = await operations.inspect(givenIdOf('ping'), signal);
      return kind !== 'unknown' && kind !== 'not_sent';
    },
  };
}

function browserSetup(account: ProviderAccount): BrowserSetup {
  const credentials = credentialsSchema.parse(account.credentials);
  const { publishableKey, applePay } = credentials;
  const origin = originOf(credentials);
  return { config: { origin, publishableKey, applePay: applePay ? 'on' : 'off' }, sources: { connect: [origin] } };
}

export const moyasarProvider: Provider = {
  traits,
  settlementFormat,
  credentials: credentialsSchema,
  describeKeys,
  // Moyasar forbids card numbers on a merchant's server, and every card payment needs a browser for 3-D Secure.
  trialSources: { pays: null, declines: null, waits: null },
  connect,
  browserSetup,
};
