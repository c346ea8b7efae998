import { createHmac, randomUUID } from 'node:crypto';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { MAX_BODY_BYTES } from '@/lib/contract/requests';
import { DAY_MS } from '@/lib/domain/limits';
import { SECRET, startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { newSandboxAccount } from '@/lib/providers/sandbox/account';
import { createMerchant } from '@/lib/store/merchants';
import { PROVIDER_WEBHOOK } from '@/lib/store/queues';
import { addWebhookSecret, retireWebhookSecret } from '@/lib/store/webhook-secrets';
import { waitingJobs } from '@/lib/worker/jobs.fixtures';
import { eraseOldWebhooks } from '@/lib/worker/webhook-retention';
import { receiveWebhooks, type TestWebhooks } from './provider-webhook.fixtures';

const NEW_SECRET = 'whsec_the_one_that_comes_next';

let t: TestEngine;
let hooks: TestWebhooks;
let account: string;
beforeEach(async () => {
  t = await startTestEngine();
  hooks = await receiveWebhooks(t);
  ({ account } = await t.engine.database.prisma.providerAccount.findFirstOrThrow());
});
afterEach(async () => {
  await hooks.stop();
  await t.stop();
});

function event(data: object = { charge: 'op_unheard_of' }, rest = {}) {
  return JSON.stringify({ id: randomUUID(), type: 'charge.succeeded', account, mode: 'sandbox', data, ...rest });
}

function sign(body: string, { secret = hooks.secret, skewSeconds = 0 } = {}) {
  const time = Math.floor(Date.now() / 1000) + skewSeconds;
  return `t=${time},v1=${createHmac('sha256', secret).update(`${time}.${body}`).digest('hex')}`;
}

async function post(body: string, signature: string | null = sign(body), url = hooks.url) {
  const headers: Record<string, string> = signature ? { 'sandbox-signature': signature } : {};
  return (await fetch(url, { method: 'POST', body, headers })).status;
}

const jobs = () => waitingJobs(t.engine, PROVIDER_WEBHOOK);
const cases = () => t.engine.database.prisma.case.findMany();

describe('a webhook that is refused stores nothing', () => {
  const ATTEMPTS: Record<string, (body: string) => Promise<number>> = {
    unsigned: (body) => post(body, null),
    altered: (body) => post(`${body} `, sign(body)),
    stale: (body) => post(body, sign(body, { skewSeconds: -360 })),
    'future-dated': (body) => post(body, sign(body, { skewSeconds: 360 })),
    'given a fresh time': (body) =>
      post(body, sign(body, { skewSeconds: -360 }).replace(/^t=\d+/, sign(body).slice(0, 12))),
    'cut short': (body) => post(body, sign(body).slice(0, -2)),
    'signed with another secret': (body) => post(body, sign(body, { secret: NEW_SECRET })),
    'about another account': () => post(event(undefined, { account: 'another' })),
    'of the other mode': () => post(event(undefined, { mode: 'live' })),
    'for another provider': (body) => post(body, sign(body), hooks.url.replace('/sandbox/', '/stripe/')),
    'for an unknown account': (body) => post(body, sign(body), `${hooks.url}0`),
    'for another merchant': async (body) => {
      const merchant = { name: 'Other', timeZone: 'UTC', provider: newSandboxAccount(t.proxy.url) };
      const { providerAccountId } = await createMerchant(t.engine.database, SECRET, merchant);
      await addWebhookSecret(t.engine.database, SECRET, providerAccountId, hooks.secret);
      return post(body, sign(body), hooks.url.replace(t.providerAccountId, providerAccountId));
    },
  };

  test.each(Object.entries(ATTEMPTS))('%s', async (_, attempt) => {
    const body = event();
    expect(await attempt(body)).toBe(401);
    expect([await hooks.stored(), await jobs()]).toEqual([[], []]);
    expect(await post(body)).toBe(200);
  });

  test('well signed, but unreadable or too large', async () => {
    expect(await post('<html>')).toBe(400);
    expect(await post(event({ charge: 'op_\0' }))).toBe(400);
    expect(await post(event({ padding: ' '.repeat(MAX_BODY_BYTES) }))).toBe(413);
    expect(await hooks.stored()).toEqual([]);
  });
});

test.each(['tok_declined', 'tok_3ds'])(
  'a well-signed "paid" that the provider denies changes nothing: %s',
  async (source) => {
    await t.sandbox.addFault({ type: 'webhook_never', account });
    const created = await t.create({ source });
    await expect.poll(async () => (await t.load(created)).status).toMatch(/failed|requires_action/);
    const before = await t.load(created);
    const asked = t.proxy.requests.length;

    expect(await post(event({ charge: before.operations[0]?.providerId, amount: 1000, currency: 'SAR' }))).toBe(200);
    await hooks.follow(1);

    expect(t.proxy.requests.length).toBeGreaterThan(asked);
    expect(await t.load(created)).toMatchObject({ status: before.status, version: before.version, booked: [] });
  },
);

test('ten copies at once make one event and one job', async () => {
  const body = event();
  expect(await Promise.all(Array.from({ length: 10 }, () => post(body)))).toEqual(Array(10).fill(200));
  expect([(await hooks.stored()).length, (await jobs()).length]).toEqual([1, 1]);
});

test('an event whose job cannot be stored is not stored either, so its retry is no repeat', async () => {
  const { pool } = t.engine.database;
  const body = event();
  await pool.query("ALTER TABLE pgboss.job ADD CONSTRAINT no_room CHECK (name <> 'provider-webhook')");
  expect(await post(body)).toBe(503);
  await pool.query('ALTER TABLE pgboss.job DROP CONSTRAINT no_room');
  expect(await post(body)).toBe(200);
  expect(await jobs()).toHaveLength(1);
});

test('both secrets work during a rotation, and only the new one after it', async () => {
  const { database } = t.engine;
  const body = event();
  const statuses = () => Promise.all([hooks.secret, NEW_SECRET].map((secret) => post(body, sign(body, { secret }))));
  const add = (secret: string) => addWebhookSecret(database, SECRET, t.providerAccountId, secret);

  await expect(add('')).rejects.toThrow('16 to 255');
  await add(NEW_SECRET);
  await expect(add(`${NEW_SECRET}_again`)).rejects.toThrow('Retire');
  expect(await statuses()).toEqual([200, 200]);
  expect(JSON.stringify(await database.prisma.providerAccount.findMany())).not.toContain(NEW_SECRET);

  await hooks.connect();
  await retireWebhookSecret(database, SECRET, t.providerAccountId);
  expect(await statuses()).toEqual([401, 200]);
  await t.create({ source: 'tok_ok' });
  await hooks.received(2);
});

test('secrets and card data are removed before an event is stored', async () => {
  const { reference } = await t.create({ source: 'tok_ok' });
  await hooks.received(1);
  await post(event({ note: 'card 4242 4242 4242 4242', list: [4242424242424242, `is ${hooks.secret}`], kept: 7 }));

  const [real, odd] = (await hooks.stored()).map(({ body }) => JSON.parse(body ?? '').data);
  expect(hooks.proxy.requests[0]?.body).toMatch(/_secret_.*XXXX-4242.*Cardholder/);
  expect(real).toMatchObject({ reference, amount: 1000, client_secret: '[removed]', card: '[removed]' });
  expect(odd).toEqual({ note: '[removed]', list: ['[removed]', '[removed]'], kept: 7 });
});

test('text is erased after its retention, in as many batches as it takes, and a repeat is still known', async () => {
  const { prisma } = t.engine.database;
  const [old, young] = [event(undefined, { id: 'old' }), event(undefined, { id: 'young' })];
  const daysAgo = (days: number) => new Date(Date.now() - days * DAY_MS);
  await post(old);
  await post(young);
  await hooks.work();
  await prisma.providerWebhook.updateMany({ data: { receivedAt: daysAgo(29) } });
  await prisma.providerWebhook.updateMany({ where: { eventId: 'old' }, data: { receivedAt: daysAgo(31) } });
  const row = { providerAccountId: t.providerAccountId, type: 'any', body: '{}', receivedAt: daysAgo(40) };
  await prisma.providerWebhook.createMany({
    data: Array.from({ length: 1500 }, (_, n) => ({ ...row, eventId: `${n}` })),
  });

  await eraseOldWebhooks(t.engine, {}, { jobId: '', number: 1, isLast: false, signal: new AbortController().signal });

  expect(await post(old)).toBe(200);
  expect(await jobs()).toEqual([]);
  expect((await hooks.stored()).filter(({ body }) => body).map(({ eventId }) => eventId)).toEqual(['young']);
});

describe('an event for nothing that we know is kept', () => {
  const foreignCharge = (reference = 'till-7') =>
    t.sandbox.outside({ type: 'foreign_charge', account, reference, amount: 700, currency: 'SAR' });

  test('and each of its movements is one case, even if the provider is silent at first', async () => {
    const charge = await foreignCharge();
    const refund = await t.sandbox.outside({ type: 'refund', reference: 'till-7', amount: 200 });
    await t.sandbox.addFault({ type: 'error_before', call: 'inspect', count: 2 });
    await hooks.follow(2);
    expect(await cases()).toEqual([]);

    await hooks.work();
    expect((await cases()).map(({ kind, subject }) => `${kind} ${subject}`).sort()).toEqual([
      `unknown_money ${t.providerAccountId} charge ${charge}`,
      `unknown_money ${t.providerAccountId} refund ${refund}`,
    ]);
  });

  test('and is a case though it bears the reference of a payment that is paid', async () => {
    const payment = await t.create({ source: 'tok_ok' });
    await expect.poll(async () => (await t.load(payment)).status).toBe('succeeded');
    const providerId = await foreignCharge(payment.reference);
    await hooks.follow(2);
    expect(await cases()).toMatchObject([{ kind: 'unknown_money', detail: { providerId, amount: 700 } }]);
  });

  test('and is no case on a shared account', async () => {
    await t.engine.database.prisma.providerAccount.updateMany({ data: { shared: true } });
    await foreignCharge();
    await hooks.follow(1);
    expect([await hooks.stored(), await cases(), await jobs()]).toMatchObject([[{ paymentId: null }], [], []]);
  });

  test('and is no case if the provider knows of no such charge, or it is about none', async () => {
    await post(event());
    await post(event({}, { type: 'payout.paid' }));
    await hooks.follow(2);
    expect([await cases(), await jobs()]).toEqual([[], []]);
  });
});
