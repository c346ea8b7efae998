import type { z } from 'zod';
import { inEveryCurrency } from '@/lib/domain/amount-rules';
import { DAY_MS } from '@/lib/domain/limits';
import { MAX_AMOUNT } from '@/lib/domain/money';
import type { Traits } from '@/lib/domain/outcome';
import { settings } from '@/lib/platform/settings';
import type {
  Adapter,
  BrowserSetup,
  OperationCall,
  OperationRequest,
  PagedCall,
  Provider,
  ProviderAccount,
} from '@/lib/providers/port';
import { exchange, type HttpReply, type NoReply } from '@/lib/providers/transport';
import { accountOf, credentialsSchema, newSandboxAccount } from './account';
import { type Call, interpretReply } from './replies';
import { chargeSchema, disputeSchema, interpretActivity, movementSchema, readPage, settlementSchema } from './reports';
import { settlementFormat } from './settlement-file';
import { readWebhook } from './webhooks';

const traits: Traits = {
  keyLifetimeMs: DAY_MS,
  resendable: ['charge', 'capture', 'void', 'refund'],
  prepares: false,
  closesAfterAction: true,
  refundsHaveIds: true,
  singleRefund: false,
  holdLifetimeMs: 7 * DAY_MS,
  deadlineMs: 10_000,
  maxCallsInFlight: 512,
  maxCallsPerSecond: 20_000,
  methods: ['card'],
  amounts: inEveryCurrency({ min: 1, max: MAX_AMOUNT, step: 1 }),
};

const NO_SUCH_CHARGE: OperationRequest = {
  kind: 'charge',
  operationId: 'ping',
  key: 'ping',
  reference: 'ping',
  amount: 0,
  currency: '',
  providerId: null,
  charge: null,
  actionReleased: false,
  chargeProviderId: null,
  createdAt: new Date(0),
  description: null,
  chargeAmountTaken: 0,
  refundedBefore: 0,
};

interface Route {
  method: 'GET' | 'POST';
  path: string;
  body?: object;
  key?: string;
}

const ROUTES: Record<Call, (request: OperationRequest) => Route> = {
  send: (request) => ({ method: 'POST', path: `/v1/${request.kind}s`, body: parametersOf(request), key: request.key }),
  lookup: ({ kind, key, reference }) => ({
    method: 'GET',
    path: `/v1/${kind}s/lookup?${new URLSearchParams({ key, reference })}`,
  }),
  close: ({ key, reference }) => ({ method: 'POST', path: '/v1/charges/close', body: { key, reference } }),
};

function parametersOf(request: OperationRequest): object {
  const { kind, operationId, reference, amount, currency, charge, chargeProviderId } = request;
  if (!charge) return { reference, charge: chargeProviderId, amount: kind === 'void' ? undefined : amount };
  const { source, capture, returnUrl } = charge;
  return { reference, amount, currency, source, capture, return_url: returnUrl, external_id: operationId };
}

function connect(account: ProviderAccount): Adapter {
  const { secretKey, url } = credentialsSchema.parse(account.credentials);
  const { origin, pathname } = new URL(url ?? settings().sandboxUrl);
  const basePath = pathname.replace(/\/$/, '');
  const authorization = `Bearer ${secretKey}`;
  // The address follows PORT, so a command that was not given the start's PORT asks in the wrong place.
  const noAnswer = `The sandbox did not answer at ${origin}. Is Marra running, with the same PORT as this command?`;

  function ask({ method, path, body, key }: Route, signal: AbortSignal): Promise<HttpReply | NoReply> {
    const headers = { authorization, 'content-type': 'application/json', ...(key && { 'idempotency-key': key }) };
    return exchange({ origin, path: basePath + path, method, headers, body: JSON.stringify(body) }, signal);
  }

  function caller(call: Call): OperationCall {
    return async (request, signal) => {
      const result = await ask(ROUTES[call](request), signal);
      return result.kind === 'reply' ? interpretReply(call, request, result) : result;
    };
  }

  const inspect: Adapter['inspect'] = async ({ providerId }, signal) => {
    if (!providerId) return { kind: 'absent' };
    const result = await ask({ method: 'GET', path: `/v1/charges/${encodeURIComponent(providerId)}/activity` }, signal);
    return result.kind === 'reply' ? interpretActivity(providerId, result) : result;
  };

  function lister<Item>(list: string, schema: z.ZodType<Item>): PagedCall<Item> {
    return async ({ from, to }, cursor, signal) => {
      const query = new URLSearchParams({ from: from.toISOString(), to: to.toISOString(), ...(cursor && { cursor }) });
      const result = await ask({ method: 'GET', path: `/v1/${list}?${query}` }, signal);
      if (result.kind !== 'reply') throw new Error(`${noAnswer} (${result.reason})`);
      return readPage(schema, result);
    };
  }

  const lookup = caller('lookup');
  const ping = async (signal: AbortSignal): Promise<boolean> => {
    const { kind } = await lookup(NO_SUCH_CHARGE, signal);
    return kind === 'absent' || kind === 'rejected';
  };
  const identify = async (signal: AbortSignal): Promise<string> => {
    const outcome = await lookup(NO_SUCH_CHARGE, signal);
    const id = accountOf(secretKey);
    if (outcome.kind === 'absent' && id) return id;
    throw new Error(outcome.kind === 'rejected' ? 'The sandbox refused the key' : noAnswer);
  };
  return {
    identify,
    send: caller('send'),
    lookup,
    close: caller('close'),
    inspect,
    charges: lister('charges', chargeSchema),
    movements: lister('movements', movementSchema),
    disputes: lister('disputes', disputeSchema),
    settlements: lister('settlements', settlementSchema),
    readWebhook: (delivery, secrets) => readWebhook(account, delivery, secrets),
    ping,
  };
}

function browserSetup(): BrowserSetup {
  const url = settings().sandboxPublicUrl;
  return { config: { url }, sources: { connect: [new URL(url).origin] } };
}

export const sandboxProvider: Provider = {
  traits,
  credentials: credentialsSchema,
  describeKeys: (credentials) =>
    accountOf(credentialsSchema.parse(credentials).secretKey) ? { mode: 'sandbox' } : null,
  newCredentials: () => newSandboxAccount().credentials,
  trialSources: { pays: async () => 'tok_ok', declines: async () => 'tok_declined', waits: async () => 'tok_3ds' },
  settlementFormat,
  connect,
  browserSetup,
};
