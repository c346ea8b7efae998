import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { pino } from 'pino';
import { afterEach, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { callApi } from '@/e2e/support/http';
import { reservePort } from '@/e2e/support/ports';
import { LOOPBACK } from '@/lib/cli/ports';
import { startWebServer } from '@/lib/cli/web-server';
import { Metrics } from '@/lib/platform/metrics';
import { CLIENT_ADDRESS_HEADER } from '@/lib/platform/own-server';
import { type LimitSettings, readSettings } from '@/lib/platform/settings';
import { hashApiKey } from '@/lib/store/merchants';
import { Door } from './door';
import { checkClaim } from './guesses';
import { laneOf } from './lanes';

const CHARGE = ['POST', '/api/v1/payments'] as const;
const READ = ['GET', '/api/v1/payments/pay_1'] as const;
const STATUS = ['GET', '/api/checkout/t_1'] as const;
const POLL = ['GET', '/api/checkout/t_1?after_version=1'] as const;
const PAGE = ['GET', '/pay/t_1'] as const;

const KEY = 'sk_proven';
const MERCHANT = `host: marra\r\nauthorization: Bearer ${KEY}\r\n`;

beforeAll(async () => void (await checkClaim(new Request('http://marra.test'), hashApiKey(KEY), async () => true)));
afterEach(() => vi.useRealTimers());

/** Marra's server and door, before a handler that keeps each request marked `hold` until it is let go. */
async function serve(given: Partial<LimitSettings>, trustedProxies = 0) {
  const limits = { ...readSettings({}).limits, ...given };
  const pool = { waitingCount: 0 };
  const held: (() => void)[] = [];
  const metrics = new Metrics();
  const door = new Door({ database: { pool }, metrics, log: pino({ level: 'silent' }) }, limits);
  const port = await reservePort();
  const server = await startWebServer(
    { host: LOOPBACK, port, trustedProxies, limits },
    door.before(async (request, response) => {
      if (request.headers.hold) await new Promise<void>((resolve) => held.push(resolve));
      await text(request);
      response.end(request.headers[CLIENT_ADDRESS_HEADER]);
    }),
  );
  const answers: Promise<unknown>[] = [];
  async function release() {
    for (const letGo of held.splice(0)) letGo();
    await Promise.all(answers);
  }
  onTestFinished(() => release().then(server.close));

  const call = ([method, path]: readonly string[], headers = {}, body?: string) =>
    callApi(method, `http://${LOOPBACK}:${port}${path}`, {
      headers: { authorization: `Bearer ${KEY}`, ...headers },
      body,
    });
  return {
    pool,
    held,
    metrics,
    call,
    release,
    statuses: (requests: (readonly string[])[], headers = {}) =>
      Promise.all(requests.map(async (request) => (await call(request, headers)).status)),
    async hold(count: number, request: readonly string[], headers = {}, body?: string) {
      const total = held.length + count;
      for (let index = 0; index < count; index++) answers.push(call(request, { ...headers, hold: 'yes' }, body));
      await expect.poll(() => held.length).toBe(total);
    },
    async open(bytes = '') {
      const socket = connect(port, LOOPBACK).on('error', () => {});
      onTestFinished(() => void socket.destroy());
      await once(socket, 'connect');
      socket.write(bytes);
      return socket;
    },
  };
}

const from = (address: string) => ({ 'x-forwarded-for': address });

test('new charges are shed first, then pages, and last what reports on payments that have begun', async () => {
  const { hold, statuses, call, release } = await serve({ inFlight: 32 });
  const all = [CHARGE, PAGE, READ, STATUS, POLL];

  await hold(16, CHARGE);
  expect(await statuses(all)).toEqual([503, 200, 200, 200, 200]);
  await hold(4, READ);
  expect(await statuses(all)).toEqual([503, 503, 200, 200, 200]);
  await hold(12, READ);
  expect(await statuses(all)).toEqual([503, 503, 503, 503, 200]);

  const { headers, body } = await call(CHARGE);
  expect([headers.get('retry-after'), body.code, body.retry]).toEqual(['1', 'overloaded', 'same_key']);
  expect(body.request_id).toBe(headers.get('request-id'));
  await release();
  expect(await statuses(all)).toEqual([200, 200, 200, 200, 200]);
});

/** Pipelined, so that all of them arrive in one turn of the event loop. */
const burst = ([method, path]: readonly string[], count: number) =>
  `${method} ${path} HTTP/1.1\r\n${MERCHANT}hold: yes\r\n\r\n`.repeat(count);

async function largestStep(count: () => number, until: number) {
  const giveUp = AbortSignal.timeout(60_000);
  let [before, largest] = [0, 0];
  while (before < until) {
    giveUp.throwIfAborted();
    await nextTurn();
    largest = Math.max(largest, count() - before);
    before = count();
  }
  return largest;
}

test.each([
  ['charges', CHARGE],
  ['reads', READ],
  ['long polls', POLL],
  ['pages', PAGE],
])('a burst of %s is let in over several turns, so that work that has begun goes on', async (_name, request) => {
  const { open, held } = await serve({ inFlight: 16_384 });
  const socket = await open(burst(request, 600));

  expect(await largestStep(() => held.length, 600)).toBeLessThan(300);
  socket.destroy();
});

test('a burst of refusals is spread over several turns too, but none waits behind another on one connection', async () => {
  const { open, pool, metrics, statuses } = await serve({});
  const sockets = [];
  while (sockets.length < 400) sockets.push(await open());
  // Connections are accepted in order, so the server has them all once this is answered.
  await statuses([READ]);
  pool.waitingCount = 1_000;
  const { calls } = vi.spyOn(metrics.shed, 'inc').mock;

  for (const socket of sockets) socket.write(burst(CHARGE, 1));
  expect(await largestStep(() => calls.length, 400)).toBeLessThan(200);
  sockets[0].write(burst(CHARGE, 400));
  expect(await largestStep(() => calls.length - 400, 400)).toBeGreaterThan(200);
});

test('a caller that hangs up while it waits for its turn costs no work, and gives its places back', async () => {
  const { open, held, statuses } = await serve({});
  const socket = await open(burst(PAGE, 256));
  await largestStep(() => held.length, 1);
  socket.resetAndDestroy();

  await expect.poll(() => statuses([PAGE])).toEqual([200]);
  expect(held.length).toBeLessThan(256);
});

test('a long line for the database sheds what is new, and nothing else', async () => {
  const { pool, statuses } = await serve({});
  pool.waitingCount = 1_000;

  expect(await statuses([CHARGE, PAGE, READ, STATUS, POLL])).toEqual([503, 503, 200, 200, 200]);
});

test.each([
  ['requests', STATUS, 8],
  ['pages', PAGE, 2],
  ['long polls', POLL, 32],
])('one address gets only its share of %s, and an IPv6 subscriber is one address', async (_name, request, share) => {
  const { hold, call } = await serve({ inFlight: 32 }, 1);
  await hold(share, request, from('2001:db8:1:2::1'));

  expect((await call(request, from('2001:db8:1:2::2'))).body.code).toBe('rate_limited');
  expect((await call(request, from('2001:db8:1:3::1'))).status).toBe(200);
});

test('long polls have a limit of their own, and take no place from other requests', async () => {
  const { hold, statuses } = await serve({ inFlight: 8 }, 1);
  for (const address of ['203.0.113.1', '203.0.113.2']) await hold(8, POLL, from(address));

  expect(await statuses([POLL, STATUS, CHARGE], from('203.0.113.3'))).toEqual([503, 200, 200]);
});

test('large bodies take more places, and a page refuses one past its limit unread', async () => {
  const { hold, statuses, open } = await serve({ inFlight: 16 });
  await hold(2, CHARGE, {}, 'x'.repeat(200_000));
  expect(await statuses([CHARGE, READ])).toEqual([503, 200]);

  const socket = await open('POST /console HTTP/1.1\r\nhost: marra\r\ncontent-length: 3000000\r\n\r\n');
  expect(String(await once(socket, 'data'))).toMatch(/^HTTP\/1.1 413/);
});

test('a browser that is turned away is told not to pay again, in both languages, and comes back by itself', async () => {
  const { pool, call } = await serve({});
  pool.waitingCount = 1_000;
  const { status, headers, body } = await call(PAGE, { accept: 'text/html', 'accept-language': 'ar' });

  expect([status, headers.get('refresh'), headers.get('cache-control')]).toEqual([503, '5', 'no-store']);
  expect(body).toMatch(/<html lang="ar">.*فلا تدفع مرة أخرى.*don’t pay again/s);
});

test.each([
  [0, (n: number) => `203.0.113.${n}`],
  [1, (n: number) => `203.0.113.${n}, 198.51.100.9`],
])('behind %i proxies, forged forwarding headers evade neither share nor rate', async (proxies, forwardedFor) => {
  const forged = (n: number) => ({
    ...from(forwardedFor(n)),
    forwarded: `for=203.0.113.${n}`,
    'x-real-ip': `203.0.113.${n}`,
    [CLIENT_ADDRESS_HEADER]: `203.0.113.${n}`,
  });
  const shared = await serve({ inFlight: 8 }, proxies);
  for (const n of [1, 2]) await shared.hold(1, STATUS, forged(n));
  expect(await shared.statuses([STATUS], forged(3))).toEqual([429]);

  vi.useFakeTimers({ toFake: ['performance'] });
  const { statuses } = await serve({ addressRate: 2 }, proxies);
  const answered = [];
  for (const n of [1, 2, 3]) answered.push(...(await statuses([STATUS], forged(n))));
  expect(answered).toEqual([200, 200, 429]);
});

test('a crowd of headers does not push out the one that the proxy added', async () => {
  const { open } = await serve({}, 1);
  const lines = ['GET /api/health HTTP/1.1', 'host: marra', 'connection: close', 'x-forwarded-for: 203.0.113.1'];
  const socket = await open(
    [...lines, ...Array(2_500).fill('a: b'), 'x-forwarded-for: 198.51.100.9', '', ''].join('\r\n'),
  );

  expect(await text(socket)).toMatch(/198\.51\.100\.9$/);
});

test.each([
  ['headers that are too large', `GET / HTTP/1.1\r\nhost: marra\r\ncookie: ${'x'.repeat(17_000)}\r\n\r\n`, 431],
  ['a connection that says nothing', '', 408],
  ['headers that never end', 'GET / HTTP/1.1\r\nhost: marra\r\n', 408],
])('the server cuts off %s', async (_name, bytes, status) => {
  const { open } = await serve({ receiveSeconds: status === 408 ? 1 : 30 });

  expect(String(await once(await open(bytes), 'data'))).toContain(`HTTP/1.1 ${status}`);
});

test('a body that trickles is cut off, and gives its place back', async () => {
  const { open, statuses } = await serve({ receiveSeconds: 1, inFlight: 2 });
  const socket = await open(`POST /api/v1/payments HTTP/1.1\r\n${MERCHANT}content-length: 60000\r\n\r\n`);
  const trickle = setInterval(() => socket.write(' '), 100);
  await new Promise((resolve) => socket.resume().once('close', resolve));
  clearInterval(trickle);

  await expect.poll(() => statuses([CHARGE])).toEqual([200]);
});

test('strangers whose bodies never come keep out only each other', async () => {
  const { open, held, statuses } = await serve({ inFlight: 16 }, 1);
  const stall = (n: number) =>
    open(
      `POST /console HTTP/1.1\r\nhost: marra\r\nhold: yes\r\nx-forwarded-for: 203.0.113.${n}\r\ncontent-length: 9\r\n\r\n`,
    );
  const stalled = await Promise.all(Array.from({ length: 16 }, (_, index) => stall(index % 8)));
  await expect.poll(() => held.length).toBe(16);

  expect(String(await once(await stall(9), 'data'))).toMatch(/^HTTP\/1.1 503/);
  expect(await statuses([CHARGE, PAGE, STATUS])).toEqual([200, 200, 200]);
  for (const socket of stalled) socket.destroy();
});

test.each([
  ['no key', ''],
  ['a key that was never right', 'Bearer sk_guess'],
])('callers with %s keep out only each other, however long they wait', async (_name, authorization) => {
  const { hold, statuses } = await serve({ inFlight: 16 }, 1);
  const stranger = (n: number) => ({ ...from(`203.0.113.${n}`), authorization });
  await hold(2, CHARGE, stranger(0));
  expect(await statuses([READ], stranger(0))).toEqual([429]);
  for (let n = 1; n < 8; n++) await hold(2, CHARGE, stranger(n));

  expect(await statuses([CHARGE], stranger(9))).toEqual([503]);
  expect(await statuses([CHARGE, READ, PAGE, STATUS], from('203.0.113.0'))).toEqual([200, 200, 200, 200]);
});

test('one address gets half of the connections, and more once some have closed', async () => {
  const { open, statuses } = await serve({ connections: 4 });
  const [first] = [await open(), await open()];
  await expect(statuses([READ])).rejects.toThrow();

  first.destroy();
  await expect.poll(() => statuses([READ]).catch(() => [])).toEqual([200]);
});

test('a caller that hangs up keeps its place while its work goes on, but not for ever', async () => {
  vi.useFakeTimers({ toFake: ['performance', 'setInterval'] });
  const { open, held, statuses } = await serve({ inFlight: 2 });
  const socket = await open(burst(CHARGE, 1));
  await expect.poll(() => held.length).toBe(1);
  socket.destroy();
  expect(await statuses([CHARGE])).toEqual([503]);

  await expect.poll(() => vi.advanceTimersByTime(60_000) && statuses([CHARGE])).toEqual([200]);
});

test.each([
  ['POST', '/api/checkout/t_1/attempts?x', 'charge'],
  ['POST', '/api/checkout/t_1/attempts/1/withdraw', 'api'],
  ['POST', '/api/v1/payments/pay_1/refunds', 'api'],
  ['POST', '/api/webhooks/stripe/acc_1', 'api'],
  ['GET', '/api/checkout/t_1?%61fter_version=1', 'poll'],
  ['GET', '/_next/static/chunks/a.b.js', 'api'],
  ['GET', '/api/../pay/t_1', 'page'],
  ['GET', '/api/v1/%2e%2e/%2e%2e/console', 'page'],
])('%s %s is counted as %s', (method, url, lane) => {
  expect(laneOf({ method, url })).toBe(lane);
});
