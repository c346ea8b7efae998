import { expect, onTestFinished, test } from 'vitest';
import { reservePort } from '@/e2e/support/ports';
import { CLIENT_ADDRESS_HEADER } from '@/lib/platform/own-server';
import { readSettings } from '@/lib/platform/settings';
import { clientAddress } from './client-address';
import { LOOPBACK } from './ports';
import { startWebServer } from './web-server';

const PEER = '192.0.2.1';

test.each([
  ['no proxy is trusted', '203.0.113.7', 0, PEER],
  ['one proxy wrote the last entry', '198.51.100.9, 203.0.113.7', 1, '203.0.113.7'],
  ['two proxies wrote the last two', '198.51.100.9, 203.0.113.7, 192.0.2.2', 2, '203.0.113.7'],
  ['the request went around the proxy', undefined, 1, PEER],
  ['there are fewer entries than proxies', '203.0.113.7', 2, PEER],
  ['the entry is no address', 'unknown', 1, PEER],
  ['the entry has a port', '203.0.113.7:4711', 1, '203.0.113.7'],
  ['an IPv6 entry has a port', '[2001:db8::7]:4711', 1, '2001:db8::7'],
  ['IPv4 is written as IPv6', '::ffff:203.0.113.7', 1, '203.0.113.7'],
])('the client address when %s', (_when, forwardedFor, trustedProxies, expected) => {
  expect(clientAddress(PEER, forwardedFor, trustedProxies)).toBe(expected);
});

test.each([
  [0, LOOPBACK],
  [1, '203.0.113.7'],
])('behind %i proxies, a client cannot name its own address', async (trustedProxies, expected) => {
  const port = await reservePort();
  const server = await startWebServer(
    { host: LOOPBACK, port, trustedProxies, limits: readSettings({}).limits },
    async (request, response) => {
      response.end(request.headers[CLIENT_ADDRESS_HEADER]);
    },
  );
  onTestFinished(server.close);

  const headers = { [CLIENT_ADDRESS_HEADER]: '198.51.100.9', 'x-forwarded-for': '198.51.100.9, 203.0.113.7' };
  const response = await fetch(`http://${LOOPBACK}:${port}`, { headers });

  expect(await response.text()).toBe(expected);
});
