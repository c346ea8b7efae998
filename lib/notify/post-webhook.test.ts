import type { ServerResponse } from 'node:http';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { startNameServer } from './name-server.fixtures';
import { postWebhook } from './post-webhook';
import { objectionTo, resolver } from './public-address';
import { startReceiver } from './webhooks.fixtures';

beforeAll(async () => {
  const server = await startNameServer({
    localhost: '127.0.0.1',
    'shop.example': '93.184.215.14',
    'gone.example': null,
  });
  resolver.setServers([server.address]);
  return server.stop;
});

async function receiver(answer?: (response: ServerResponse) => unknown) {
  const started = await startReceiver(answer);
  onTestFinished(started.stop);
  return started;
}

function post(url: string, { isPublicOnly = false, signal = new AbortController().signal } = {}) {
  return postWebhook({ url, secrets: ['whsec_c2VjcmV0'], isPublicOnly }, { id: 'evt_1' }, signal);
}

test('a redirect is a failure, and is not followed', async () => {
  const elsewhere = await receiver();
  const { url } = await receiver((response) => response.writeHead(307, { location: elsewhere.url }).end());

  expect(await post(url)).toBe('http_307');
  expect(elsewhere.deliveries).toEqual([]);
});

test('the deadline covers the body of the reply', async () => {
  const { url } = await receiver((response) => response.write('and then nothing'));

  expect(await post(url, { signal: AbortSignal.timeout(500) })).toBe('timeout');
});

test('a reply that is too long is cut off, and its status stands', async () => {
  const { url } = await receiver((response) => response.write(Buffer.alloc(1_000_000)));

  expect(await post(url)).toBeNull();
});

test('a connection that is cut gives its reason', async () => {
  const { url } = await receiver((response) => response.destroy());

  expect(await post(url)).toBe('ECONNRESET');
});

test('live mode opens no connection to loopback, by address or by name, nor any without TLS', async () => {
  const { url, server } = await receiver();
  const secure = url.replace('http:', 'https:');
  let connections = 0;
  server.on('connection', () => connections++);

  expect(await post(secure, { isPublicOnly: true })).toBe('address_not_allowed');
  expect(await post(secure.replace('127.0.0.1', 'localhost'), { isPublicOnly: true })).toBe('address_not_allowed');
  expect(await post(url, { isPublicOnly: true })).toBe('ERR_INVALID_PROTOCOL');
  expect(connections).toBe(0);

  expect(await post(url.replace('127.0.0.1', 'localhost'))).toBeNull();
  // TLS is begun, which this plain server cannot answer.
  expect(await post(secure)).toBe('EPROTO');
  expect(connections).toBe(2);
});

// These only read the address. Nothing is sent to any of them.
test.each([
  'localhost',
  '127.0.0.1',
  '2130706433',
  '10.0.0.1',
  '192.168.0.1',
  '169.254.1.1',
  '[::1]',
  '[fe80::1]',
  '[::ffff:10.0.0.1]',
])('%s cannot be saved in live mode', async (host) => {
  expect(await objectionTo(new URL(`https://${host}/`))).toContain('public');
});

test('a public address can be saved, with https only', async () => {
  expect(await objectionTo(new URL('https://93.184.215.14/'))).toBeNull();
  expect(await objectionTo(new URL('http://93.184.215.14/'))).toContain('https');
});

test('a name with no address fails with its reason, and cannot be saved', async () => {
  expect(await post('https://gone.example/', { isPublicOnly: true })).toBe('ENODATA');
  expect(await objectionTo(new URL('https://gone.example/'))).toContain('resolve');
});

test('names that get no answer hold up no other name, and are given up on', async () => {
  const silent = Array.from({ length: 16 }, (_, index) => objectionTo(new URL(`https://silent-${index}.example/`)));

  expect(await Promise.race([objectionTo(new URL('https://shop.example/')), ...silent])).toBeNull();
  expect(await Promise.all(silent)).toEqual(silent.map(() => expect.stringContaining('resolve')));
});
