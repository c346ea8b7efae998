import type Stripe from 'stripe';
import type { z } from 'zod';
import type { Outcome } from '@/lib/domain/outcome';
import type { ProviderAccount } from '@/lib/providers/port';
import { exchange, type NoReply } from '@/lib/providers/transport';
import type { Credentials } from './account';

const STRIPE_ORIGIN = 'https://api.stripe.com';

/** An error in Stripe's own words. Its message is left behind: it is not for customers, and may quote a key. */
export interface Refusal {
  kind: 'refusal';
  status: number;
  type?: string;
  code?: string;
  declineCode?: string;
  param?: string;
}

export type Trouble = Refusal | NoReply;

export type Reply<Value> = { kind: 'value'; value: Value } | Trouble;

/** One account, for the length of one call of the port. */
export interface Session extends Pick<ProviderAccount, 'account' | 'mode'> {
  /** Makes one request, at most once. */
  ask<Value>(schema: z.ZodType<Value>, request: (api: Stripe['v1']) => Promise<unknown>): Promise<Reply<Value>>;
}

/** The SDK's own clients resend after a reset, take no signal, and cannot tell when nothing left this machine. */
function sendOnce(origin: string, signal: AbortSignal, onNoReply: (noReply: NoReply) => void): typeof fetch {
  return async (url, init) => {
    const { pathname, search } = new URL(String(url));
    const result = await exchange(
      {
        origin,
        path: pathname + search,
        method: init?.method === 'POST' ? 'POST' : 'GET',
        headers: Object.fromEntries(new Headers(init?.headers)),
        body: init?.body?.toString(),
      },
      signal,
    );
    if (result.kind === 'reply') return new Response(result.text, { status: result.status });
    onNoReply(result);
    // With no `code`, since the SDK resends on some codes even when told never to.
    throw new Error('No reply');
  };
}

export function openSession(account: ProviderAccount, { secretKey, url }: Credentials, signal: AbortSignal): Session {
  const { origin } = new URL(url ?? STRIPE_ORIGIN);
  const ask: Session['ask'] = async (schema, request) => {
    // Loaded on first use, so that an installation without Stripe never pays for it.
    const { default: Sdk } = await import('stripe');
    let noReply: NoReply | undefined;
    const httpClient = Sdk.createFetchHttpClient(
      sendOnce(origin, signal, (result) => {
        noReply = result;
      }),
    );
    try {
      const body = await request(new Sdk(secretKey, { httpClient, maxNetworkRetries: 0, telemetry: false }).v1);
      // The SDK resolves with any JSON that has no `error`, whatever its status.
      const { statusCode } = (body as Stripe.Response<object>).lastResponse;
      if (statusCode !== 200) return { kind: 'unknown', reason: `http_${statusCode}` };
      const parsed = schema.safeParse(body);
      return parsed.success ? { kind: 'value', value: parsed.data } : { kind: 'unknown', reason: 'unreadable_reply' };
    } catch (error) {
      if (noReply) return noReply;
      if (!(error instanceof Sdk.errors.StripeError && error.statusCode)) {
        return { kind: 'unknown', reason: 'unreadable_reply' };
      }
      const { statusCode: status, rawType: type, code, decline_code: declineCode, param } = error;
      return { kind: 'refusal', status, type, code, declineCode, param };
    }
  };
  return { account: account.account, mode: account.mode, ask };
}

/** By status and type together, since a bare status may be the word of a proxy on the way. */
export function isInvalidRequest(reply: Reply<unknown>): reply is Refusal & { type: 'invalid_request_error' } {
  return reply.kind === 'refusal' && [400, 404].includes(reply.status) && reply.type === 'invalid_request_error';
}

export function isCardError(reply: Reply<unknown>): reply is Refusal & { type: 'card_error' } {
  return reply.kind === 'refusal' && reply.status === 402 && reply.type === 'card_error';
}

export function isMissing(reply: Reply<unknown>): boolean {
  return isInvalidRequest(reply) && reply.code === 'resource_missing';
}

/** What the first request of a call means, when it brought nothing and its caller knows no better. */
export function outcomeOf(trouble: Trouble): Outcome {
  if (trouble.kind !== 'refusal') return trouble;
  const { status, type } = trouble;
  // This can only be a bug of ours. Throwing has it logged as one, and leaves the outcome unknown.
  if (status === 400 && type === 'idempotency_error') throw new Error('Stripe has seen this key with other parameters');
  const isKeyRefused = [401, 403].includes(status) && type === 'invalid_request_error';
  return isKeyRefused ? { kind: 'rejected', reason: 'credentials' } : unknownAfter(trouble);
}

/** For any later request of a call: whatever became of it, an earlier one may have run. */
export function unknownAfter(trouble: Trouble): Outcome & { kind: 'unknown' } {
  return { kind: 'unknown', reason: trouble.kind === 'refusal' ? `http_${trouble.status}` : trouble.reason };
}

/** For the calls that throw when Stripe does not answer. */
export function required<Value>(reply: Reply<Value>, what: string): Value {
  if (reply.kind === 'value') return reply.value;
  throw new Error(`Stripe did not give ${what}: ${unknownAfter(reply).reason}`);
}
