import { LRUCache } from 'lru-cache';
import { WrongRequest } from '@/lib/http/problem';
import { trustedAddress } from '@/lib/platform/own-server';
import { perProcess } from '@/lib/platform/per-process';
import { Rate } from '@/lib/platform/rate';
import { settings } from '@/lib/platform/settings';
import { subscriberOf } from '@/lib/platform/subscriber';

const BURST_SECONDS = 10;
const MAX_PROVEN = 100_000;

const guesses = perProcess('guesses', () => {
  const { missRate } = settings().limits;
  return {
    misses: new Rate(missRate, missRate * BURST_SECONDS),
    proven: new LRUCache<string, true>({ max: MAX_PROVEN }),
  };
});

/** Whether it was right when this process last looked it up. */
export function isProven(claim: string): boolean {
  return guesses().proven.has(claim);
}

/**
 * Looks up a key, a token or a signature, unless too many from this address have turned out wrong.
 * One that was right before is looked up all the same, so a guesser does not lock its neighbours out.
 */
export async function checkClaim<Found>(
  request: Request,
  claim: string,
  find: () => Promise<Found | null | undefined>,
): Promise<Found | null> {
  const { misses, proven } = guesses();
  const wasProven = proven.get(claim);
  if (!wasProven) {
    const address = trustedAddress(request.headers);
    if (address && misses.isSpent(subscriberOf(address))) {
      throw new WrongRequest('rate_limited', { detail: 'Too many wrong keys or tokens have come from this address' });
    }
  }
  const found = await find();
  if (found) {
    if (!wasProven) proven.set(claim, true);
    return found;
  }
  proven.delete(claim);
  const address = trustedAddress(request.headers);
  if (address) misses.take(subscriberOf(address));
  return null;
}
