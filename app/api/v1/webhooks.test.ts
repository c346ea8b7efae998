import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { eventResource } from '@/lib/contract/events';
import { endpointWithSecretResource, MAX_ENDPOINTS } from '@/lib/contract/webhook-endpoints';
import { Endpoints } from '@/lib/notify/endpoints';
import { newSandboxAccount } from '@/lib/providers/sandbox/account';
import { createMerchant } from '@/lib/store/merchants';
import { createStore } from '@/lib/store/store';
import { startApi } from './api.fixtures';

let t: Awaited<ReturnType<typeof startApi>>;
let url: string;
beforeAll(async () => {
  t = await startApi();
  url = `${t.url}/hook`;
});
afterAll(() => t.stop());

async function stranger() {
  const merchant = { name: 'Other', timeZone: 'UTC', provider: newSandboxAccount(t.proxy.url) };
  return t.clientOf((await createMerchant(t.engine.database, 'another secret', merchant)).merchantId);
}

async function readAll(from = 'start', limit = 3) {
  const events = [];
  for (let cursor = from; ; ) {
    const { body } = await t.call('GET', `/events?cursor=${cursor}&limit=${limit}`);
    events.push(...eventResource.array().parse(body.data));
    cursor = body.next_cursor;
    if (!body.has_more) return { events, cursor, payments: events.map(({ data }) => data.payment.id) };
  }
}

const cancel = async () => (await t.request(await t.create(), { type: 'cancel' })).payment.id;

test('an endpoint is created, changed, rotated and deleted, and its secret is shown only when it is made', async () => {
  const call = await stranger();
  const created = await call('POST', '/webhook-endpoints', { url, event_types: ['refund.failed'] });
  const { secret, ...endpoint } = endpointWithSecretResource.parse(created.body);
  const path = `/webhook-endpoints/${endpoint.id}`;

  expect([created.status, secret.slice(0, 6)]).toEqual([201, 'whsec_']);
  expect((await call('GET', '/webhook-endpoints')).body.data).toEqual([endpoint]);
  expect((await call('PATCH', path, {})).body).toEqual(endpoint);
  expect((await call('PATCH', path, { description: 'Orders' })).body).toEqual({ ...endpoint, description: 'Orders' });
  expect((await call('PATCH', path, { event_types: null })).body).toMatchObject({ url, event_types: null });
  const rotated = endpointWithSecretResource.parse((await call('POST', `${path}/rotate-secret`)).body);
  expect(rotated.secret).not.toBe(secret);
  expect((await call('DELETE', path)).status).toBe(200);
  expect((await call('GET', path)).status).toBe(404);
});

test.each([
  ['url', { url: 'ftp://shop.example' }],
  ['url', { url: 'not an address' }],
  ['url', { url: 'https://user:password@shop.example' }],
  ['event_types', { event_types: [] }],
  ['event_types.0', { event_types: ['payment.paid'] }],
])('a bad %s is named', async (field, body) => {
  const reply = await t.call('POST', '/webhook-endpoints', { url, ...body });

  expect(reply).toMatchObject({ status: 400, body: { errors: [{ field }] } });
});

test('live mode refuses a loopback address, whether it is new or a change', async () => {
  const call = await stranger();
  const { id } = (await call('POST', '/webhook-endpoints', { url })).body;
  const live = new Endpoints({ ...t.engine, settings: { mode: 'live', secret: 'another secret' } });
  using _live = vi.spyOn(t.engine, 'endpoints', 'get').mockReturnValue(live);
  const body = { url: url.replace('http:', 'https:') };

  const refused = { status: 400, body: { errors: [{ field: 'url' }] } };
  expect(await call('POST', '/webhook-endpoints', body)).toMatchObject(refused);
  expect(await call('PATCH', `/webhook-endpoints/${id}`, body)).toMatchObject(refused);
});

test('the limit on endpoints holds under concurrent requests', async () => {
  const call = await stranger();
  const create = async () => (await call('POST', '/webhook-endpoints', { url })).body.code ?? 'created';
  for (let made = 1; made < MAX_ENDPOINTS; made++) await create();

  const codes = await Promise.all([create(), create(), create()]);
  expect(codes.sort()).toEqual(['created', 'too_many_endpoints', 'too_many_endpoints']);
});

test('another merchant’s endpoints and events are invisible, and it is sent none of ours', async () => {
  const other = await stranger();
  await other('POST', '/webhook-endpoints', { url });
  const { id } = (await t.call('POST', '/webhook-endpoints', { url })).body;
  const path = `/webhook-endpoints/${id}`;
  await cancel();

  for (const method of ['GET', 'PATCH', 'DELETE']) expect((await other(method, path)).status).toBe(404);
  expect((await other('POST', `${path}/rotate-secret`)).status).toBe(404);
  expect((await other('GET', '/webhook-endpoints')).body.data).toHaveLength(1);
  expect((await other('GET', '/events')).body).toEqual({ data: [], next_cursor: 'start', has_more: false });
  expect((await other('GET', `/events?cursor=${(await readAll()).cursor}`)).status).toBe(400);
  expect((await t.call('GET', path)).status).toBe(200);
  expect((await t.engine.database.pool.query('SELECT group_id FROM pgboss.job')).rows).toEqual([{ group_id: id }]);
});

test('an event that was written first and committed last is not skipped', async () => {
  const { database } = t.engine;
  const start = await readAll();
  const slow = await t.create();
  const open = await database.pool.connect();
  await open.query('BEGIN');
  {
    const held = createStore({ ...database, pool: open as never });
    using _held = vi.spyOn(t.engine.store, 'commit').mockImplementation(held.commit);
    await t.request(slow, { type: 'cancel' });
  }
  const quick = await cancel();

  const before = await readAll(start.cursor);
  await open.query('COMMIT');
  open.release();
  const after = await readAll(before.cursor);

  expect([before.payments, after.payments]).toEqual([[quick], [slow.id]]);
  expect(await readAll(after.cursor)).toMatchObject({ events: [], cursor: after.cursor });
});

test('readers that tail the list while it grows all see every event, once and in one order', async () => {
  const start = await readAll();
  const count = 40;
  async function tail() {
    const seen: string[] = [];
    for (let { cursor } = start; seen.length < count; ) {
      const read = await readAll(cursor);
      seen.push(...read.payments);
      cursor = read.cursor;
    }
    return seen;
  }

  const [one, two, made] = await Promise.all([tail(), tail(), Promise.all(Array.from({ length: count }, cancel))]);

  expect(one).toEqual(two);
  expect(one.toSorted()).toEqual(made.toSorted());
});
