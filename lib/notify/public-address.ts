import type { LookupAddress } from 'node:dns';
import { Resolver } from 'node:dns/promises';
import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { LRUCache } from 'lru-cache';

const MAX_CACHED_NAMES = 10_000;
const NAME_CACHE_MS = 5_000;
const QUERY_TIMEOUT_MS = 1_000;
const MAX_QUERY_TRIES = 3;

// Not the system's lookup, which runs on a few threads that the whole process shares: two of a merchant's names that
// never resolve would hold them all, and with them every new connection to a provider or the database.
export const resolver = new Resolver({ timeout: QUERY_TIMEOUT_MS, tries: MAX_QUERY_TRIES });

async function resolve(host: string): Promise<LookupAddress[]> {
  const answers = [resolver.resolve4(host), resolver.resolve6(host)];
  const addresses = (await Promise.all(answers.map((answer) => answer.catch(() => [])))).flat();
  // With no address at all, this throws the reason.
  if (addresses.length === 0) await Promise.all(answers);
  return addresses.map((address) => ({ address, family: isIP(address) }));
}

const names = new LRUCache<string, LookupAddress[]>({
  max: MAX_CACHED_NAMES,
  ttl: NAME_CACHE_MS,
  fetchMethod: (host) => resolve(host),
});

export async function addressesOf(host: string): Promise<LookupAddress[]> {
  const family = isIP(host);
  return family ? [{ address: host, family }] : names.forceFetch(host);
}

/**
 * Why `url` is not a public https address, or null if it is. This is for a clear error when it is saved: a name can
 * be pointed elsewhere afterwards, so every connection is checked as well.
 */
export async function objectionTo({ protocol, hostname }: URL): Promise<string | null> {
  if (protocol !== 'https:') return 'Must be an https address in live mode';
  const addresses = await addressesOf(hostname.replace(/^\[|\]$/g, '')).catch(() => null);
  // One answer for both, so that nobody learns from it which names exist on our own network.
  const isPublic = addresses?.every(({ address }) => ipaddr.parse(address).range() === 'unicast');
  return isPublic ? null : 'Must resolve, and to public addresses only, in live mode';
}
