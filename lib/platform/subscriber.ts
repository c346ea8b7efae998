import ipaddr from 'ipaddr.js';

/** One subscriber has a whole /64, which is the first four groups of an IPv6 address. */
const SUBSCRIBER_GROUPS = 4;

/** What a limit by address counts as one client. */
export function subscriberOf(address: string): string {
  if (!address.includes(':')) return address;
  const parsed = ipaddr.process(address.replace(/%.*/, ''));
  return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, SUBSCRIBER_GROUPS).join(':') : parsed.toString();
}
