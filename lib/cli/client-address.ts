import { isIP } from 'node:net';

/**
 * Each proxy appends the address that it heard from to `X-Forwarded-For`. Only the entries that our own
 * proxies wrote can be believed: everything before them is whatever the client chose to send.
 */
export function clientAddress(peer: string, forwardedFor: string | undefined, trustedProxies: number): string {
  const hops = [...(forwardedFor?.split(',') ?? []), peer];
  const claimed = withoutPort(hops.at(-1 - trustedProxies)?.trim() ?? '');
  // A listener on every interface sees IPv4 clients in IPv6 form.
  return (isIP(claimed) ? claimed : peer).replace(/^::ffff:(?=\d+\.)/i, '');
}

/** Some load balancers write `203.0.113.7:4711` or `[2001:db8::7]:4711`. */
function withoutPort(entry: string): string {
  return entry.replace(/^([\d.]+):\d+$|^\[(.+)\](?::\d+)?$/, '$1$2');
}
