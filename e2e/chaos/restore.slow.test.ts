import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { callApi } from '@/e2e/support/http';
import { query, testFolder } from '@/e2e/support/postgres';
import { sandboxControl } from '@/e2e/support/sandbox-control';
import { readLastBeat } from '@/lib/store/last-beat';
import { type Installation, startInstallation } from './installation';

const cleanups: (() => unknown)[] = [];
let marra: Installation;

beforeAll(async () => {
  marra = await startInstallation('failover', testFolder(), (cleanup) => cleanups.push(cleanup), 1);
});
afterAll(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
});

/** Resends while the answer is temporary, unless it is the pause. */
async function call(path: string, body?: object, key = body && randomUUID()) {
  const options = { body, key, headers: { authorization: `Bearer ${marra.apiKey}` } };
  let reply: Awaited<ReturnType<typeof callApi>>;
  const send = async () => {
    reply = await callApi(body ? 'POST' : 'GET', marra.url + path, options);
    return reply.body.retry === 'same_key' && reply.body.code !== 'paused' ? reply.body.code : 'answered';
  };
  await expect.poll(send, { interval: 250 }).toBe('answered');
  return reply;
}

const create = async (terms: object = {}, key?: string) =>
  (await call('/api/v1/payments', { amount: 1000, currency: 'SAR', ...terms }, key)).body;
const pageOf = ({ checkout_url }) => new URL(checkout_url).pathname;
const checkoutOf = (payment) => pageOf(payment).replace('/pay/', '/api/checkout/');
const statusOf = async ({ id }) => (await call(`/api/v1/payments/${id}`)).body.status;
const health = async () => (await call('/api/health')).status;

test('a failover goes on without a pause, and a base backup pauses until it has been read back', async () => {
  const { database, webs, workers } = marra;
  const [paidLater, left] = [await create(), await create()];
  await database.clusters.copy(database.server.url, 'backup', 'backup');
  const { beat } = (await query(database.server.url, 'SELECT beat FROM installation'))[0];
  await call(`${checkoutOf(paidLater)}/attempts`, { attempt: 1, source: 'tok_ok' });
  await expect.poll(() => statusOf(paidLater)).toBe('succeeded');

  const primary = database.server;
  await database.failOver();
  await primary.kill();
  const forgotten = await create({ source: 'tok_ok' }, 'a key that is forgotten');
  await expect.poll(() => statusOf(forgotten)).toBe('succeeded');
  expect([await statusOf(paidLater), await health()]).toEqual(['succeeded', 200]);

  // Every process dies with the database, so only the data folder remembers how far it had come.
  await expect.poll(() => Number(readLastBeat(marra.dataDir)?.beat)).toBeGreaterThan(Number(beat));
  await Promise.all([...webs, ...workers, database.server].map((victim) => victim.kill()));
  const backup = await database.clusters.start('backup');
  database.relay.targets = [backup.port];
  await query(backup.url, 'ALTER SYSTEM RESET synchronous_standby_names');
  await query(backup.url, 'SELECT pg_reload_conf()');
  await query(backup.url, "UPDATE payments SET expires_at = now() - interval '1 s', due_at = now() - interval '1 s'");
  await Promise.all([...webs, ...workers].map((victim) => victim.start()));

  const refused = await Promise.all([
    call('/api/health'),
    call(`/api/v1/payments/${paidLater.id}`),
    call('/api/v1/payments', { amount: 1000, currency: 'SAR', source: 'tok_ok' }, 'a key that is forgotten'),
    call(checkoutOf(paidLater)),
    call(`${checkoutOf(paidLater)}/attempts/1/withdraw`, {}),
  ]);
  for (const { status, body } of refused) expect([status, body.code, body.retry]).toEqual([503, 'paused', 'same_key']);
  for (const path of [pageOf(paidLater), pageOf(forgotten), '/console']) {
    const { status, body } = await call(path);
    expect([status, body]).toEqual([503, expect.stringContaining('<h1>Payments are paused')]);
    expect(body).not.toContain('<form');
  }
  expect(await query(backup.url, 'SELECT DISTINCT status FROM payments')).toEqual([{ status: 'open' }]);

  const { code, stdout, stderr } = await marra.marra('restore', '--json');
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { attempts: 2, rebuilt: 1 }]);
  expect(stderr).toContain('Forgotten attempts found: 2. Payments made again: 1.');
  expect(stderr).toContain(`"reference":"${forgotten.reference}"`);
  await expect.poll(health).toBe(200);
  expect(await Promise.all([paidLater, forgotten, left].map(statusOf))).toEqual(['succeeded', 'succeeded', 'expired']);
  expect((await call(pageOf(forgotten))).status).toBe(200);
  expect((await call(`${checkoutOf(paidLater)}/attempts`, { attempt: 1, source: 'tok_ok' })).status).toBe(409);
  expect((await create({ source: 'tok_ok' }, 'a key that is forgotten')).id).toBe(forgotten.id);
  const charged = (await sandboxControl(marra.sandboxUrl).movements()).map(({ reference }) => reference);
  expect(charged).toEqual([paidLater.reference, forgotten.reference]);

  const next = await create({ source: 'tok_drop_before' });
  await expect.poll(() => statusOf(next)).toBe('succeeded');
}, 400_000);
