import { LRUCache } from 'lru-cache';
import type { Payment } from '@/lib/domain/payment';
import { parseReference } from '@/lib/domain/reference';
import { engine } from '@/lib/payments/engine';
import { perProcess } from '@/lib/platform/per-process';
import { Rate } from '@/lib/platform/rate';
import { settings } from '@/lib/platform/settings';
import { noteKeyUse } from '@/lib/store/api-keys';
import { findKeyHolder, hashApiKey, type KeyHolder } from '@/lib/store/merchants';
import { bearerToken } from './input';
import { checkClaim, isProven } from './limits/guesses';
import { type Reply, WrongRequest } from './problem';
import { type Caller, type Exchange, type RouteHandler, route } from './route';

export type MerchantExchange<Params = unknown> = Exchange<Params> & KeyHolder & Caller;

const MAX_CACHED_KEYS = 10_000;
/** A revoked key stops working in every process within this time. */
const KEY_CACHE_MS = 2_000;

async function lookUpKey(keyHash: string): Promise<KeyHolder | undefined> {
  const { database, background } = engine();
  const holder = await findKeyHolder(database, keyHash);
  // Only when the cache asks, and not awaited, so that no request pays for it.
  if (holder) void background(noteKeyUse(database, keyHash));
  return holder;
}

const keyHolders = perProcess(
  'keyHolders',
  () =>
    new LRUCache<string, KeyHolder>({
      max: MAX_CACHED_KEYS,
      ttl: KEY_CACHE_MS,
      fetchMethod: lookUpKey,
    }),
);

// Apart, so that a merchant whose charges are being refused can still learn how its earlier ones ended.
const rates = perProcess('merchantRates', () => {
  const { merchantRate } = settings().limits;
  return { reads: new Rate(merchantRate), writes: new Rate(merchantRate) };
});

function keyHashOf(authorization: string | null | undefined): string | undefined {
  const key = bearerToken(authorization);
  return key && hashApiKey(key);
}

/** Costs no query, and authorises nothing: the key may have been revoked since. */
export function hasProvenKey(authorization: string | undefined): boolean {
  const keyHash = keyHashOf(authorization);
  return keyHash !== undefined && isProven(keyHash);
}

async function authenticate(request: Request): Promise<KeyHolder> {
  const keyHash = keyHashOf(request.headers.get('authorization'));
  const holder = keyHash && (await checkClaim(request, keyHash, () => keyHolders().fetch(keyHash)));
  if (!holder) throw new WrongRequest('unauthorized', { detail: 'Send the header Authorization: Bearer <API key>' });
  return holder;
}

/** A route that only a merchant's API key opens. Nothing else about the request is looked at before that. */
export function merchantRoute<Params = unknown>(
  handle: (exchange: MerchantExchange<Params>) => Promise<Reply>,
): RouteHandler<Params> {
  return route(async (exchange) => {
    const holder = await authenticate(exchange.request);
    const kind = exchange.request.method === 'GET' ? 'reads' : 'writes';
    if (!rates()[kind].take(holder.merchantId)) {
      throw new WrongRequest('rate_limited', { detail: `At most ${settings().limits.merchantRate} ${kind} a second` });
    }
    const cause = { actor: 'merchant', requestId: exchange.requestId } as const;
    return handle({ cause, keyScope: holder.merchantId, ...exchange, ...holder });
  });
}

/** By id or by reference. Another merchant's payment is as absent as one that never was. */
export async function ownPayment({ engine, merchantId, params }: MerchantExchange<{ id: string }>): Promise<Payment> {
  const parsed = parseReference(params.id);
  const payment = await engine.store.loadPayment(
    parsed.kind === 'valid' ? { reference: parsed.reference } : { id: params.id },
  );
  if (payment?.merchantId === merchantId) return payment;
  const detail = parsed.kind === 'mistyped' ? 'That reference fails its check digit, so it is mistyped' : undefined;
  throw new WrongRequest('not_found', { detail });
}
