import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { startFaultProxy } from './fault-proxy';

const arrived: string[] = [];
const target = createServer(async (request, response) => {
  arrived.push(await text(request));
  response.writeHead(201, { 'set-cookie': ['a=1', 'b=2'] }).write(request.headers.host);
  if (request.url !== '/endless') response.end();
});
await once(target.listen(0, '127.0.0.1'), 'listening');
const proxy = await startFaultProxy(`http://127.0.0.1:${target.address().port}`);

const post = (path: string, body: string, signal?: AbortSignal) =>
  fetch(proxy.url + path, { method: 'POST', body, signal }).then(
    (response) => response.status,
    () => 'cut',
  );

beforeEach(() => {
  proxy.reset();
  arrived.length = 0;
});

afterAll(async () => {
  await proxy.stop();
  target.close().closeAllConnections();
});

test('a request passes through with its host, and is recorded', async () => {
  const response = await fetch(`${proxy.url}/a?b=1`, { method: 'POST', body: 'مرة' });
  expect([await response.text(), response.headers.getSetCookie()]).toEqual([new URL(proxy.url).host, ['a=1', 'b=2']]);
  expect(proxy.requests).toMatchObject([{ method: 'POST', path: '/a?b=1', body: 'مرة' }]);
});

test('a rule takes only what it matches, as often as it was told', async () => {
  proxy.cutRequest({ method: 'GET' });
  proxy.cutRequest({ method: 'POST', path: '/pay', body: 'x', count: 2 });
  const results = [await post('/pay/1', 'x'), await post('/pay', 'y')];
  for (const body of ['x1', 'x2', 'x3']) results.push(await post('/pay?q', body));
  expect(results).toEqual([201, 201, 'cut', 'cut', 201]);
  expect(arrived).toEqual(['x', 'y', 'x3']);
});

test('a cut reply was answered by the target, and a given answer was not', async () => {
  const rule = proxy.cutReply({});
  proxy.answer({}, 503);
  expect([await post('/', 'one'), await post('/', 'two')]).toEqual(['cut', 503]);
  expect([(await rule.answered).status, arrived]).toEqual([201, ['one']]);
});

test('a held request is delivered after its client has gone', async () => {
  const [rule, leave] = [proxy.holdRequest({}), new AbortController()];
  const result = post('/', 'held', leave.signal);
  await rule.reached;
  leave.abort();
  expect([await result, await post('/', 'overtakes')]).toEqual(['cut', 201]);
  rule.release();
  await rule.answered;
  expect(arrived).toEqual(['overtakes', 'held']);
});

test('a held reply waits for its release', async () => {
  const rule = proxy.holdReply({});
  const held = post('/', 'held');
  await rule.answered;
  expect(await Promise.race([held, post('/', 'overtakes').then(() => 'overtaken')])).toBe('overtaken');
  rule.release();
  expect(await held).toBe(201);
});

test('cutting everything ends replies under way, and refuses new requests until it is over', async () => {
  const streaming = await fetch(`${proxy.url}/endless`);
  proxy.cutEverything(true);
  await expect(streaming.text()).rejects.toThrow();
  expect(await post('/', 'lost')).toBe('cut');
  proxy.cutEverything(false);
  expect([await post('/', 'back'), arrived]).toEqual([201, ['', 'back']]);
});
