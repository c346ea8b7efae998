import { beforeAll, expect, test } from 'vitest';
import { testFolder } from '@/e2e/support/postgres';
import { sandboxControl } from '@/e2e/support/sandbox-control';
import { DAY_MS } from '@/lib/domain/limits';
import { newSandboxAccount } from '@/lib/providers/sandbox/account';
import { createMerchant } from '@/lib/store/merchants';
import { startSandbox } from '@/sandbox/server';
import { createPayment } from './create-payment';
import { keyed, SECRET, startTestEngine, type TestEngine } from './engine.fixtures';

const CHARGE = { amount: 1000, currency: 'SAR', source: 'tok_ok' } as const;

let marra: TestEngine;
beforeAll(async () => {
  marra = await startTestEngine({ isPinged: true });
  return marra.stop;
});

test('while one provider hangs, only its new charges stop, and its refunds, captures and voids wait', async ({
  onTestFinished,
}) => {
  const { engine } = marra;
  const healthy = await startSandbox({ port: 0, host: '127.0.0.1', dataDir: testFolder() });
  onTestFinished(healthy.stop);
  const provider = newSandboxAccount(healthy.url);
  const other = await createMerchant(engine.database, SECRET, { name: 'Other', timeZone: 'UTC', provider });
  const paidUnder = keyed();
  const paid = await marra.create(CHARGE, paidUnder);
  const [toCapture, toVoid] = [
    await marra.create({ ...CHARGE, capture: 'manual' }),
    await marra.create({ ...CHARGE, capture: 'manual' }),
  ];
  const { gate } = await engine.accounts.get(marra.providerAccountId);

  const hang = marra.proxy.holdRequest({ count: Number.POSITIVE_INFINITY });
  marra.patience.isOn = false;
  const caught = await Promise.all(Array.from({ length: 30 }, () => marra.create(CHARGE)));
  marra.patience.isOn = true;
  await expect.poll(() => gate.breaker.state).toBe('open');
  const sendsBefore = marra.proxy.requests.filter(({ method }) => method === 'POST').length;

  const retried = keyed();
  expect(await createPayment(engine, marra.providerAccountId, CHARGE, retried)).toMatchObject({
    code: 'provider_unavailable',
  });
  const refused = (await marra.attempt(await marra.create())).payment;
  expect(refused).toMatchObject({ status: 'open', operations: [{ failureCode: 'provider_unavailable', sends: 0 }] });
  expect((await marra.create(CHARGE, paidUnder)).status).toBe('succeeded');
  expect(await createPayment(engine, other.providerAccountId, CHARGE, keyed())).toMatchObject({
    payment: { status: 'succeeded' },
  });
  expect(await sandboxControl(healthy.url).movements()).toHaveLength(1);
  await marra.request(paid, { type: 'refund', amount: 400 });
  await marra.request(toCapture, { type: 'capture', amount: null });
  await marra.request(toVoid, { type: 'cancel' });
  await marra.workAfter(2_000);
  expect(marra.proxy.requests.filter(({ method }) => method === 'POST')).toHaveLength(sendsBefore);

  hang.release();
  const statuses = async () => {
    await marra.workAfter(2_000);
    const all = await Promise.all([paid, toCapture, toVoid, ...caught].map(marra.load));
    return all.map(({ status, amountRefunded }) => `${status} ${amountRefunded}`);
  };
  await expect
    .poll(statuses)
    .toEqual(['succeeded 400', 'succeeded 0', 'canceled 0', ...caught.map(() => 'succeeded 0')]);
  for (const payment of [toCapture, ...caught]) expect(await marra.moved(payment)).toEqual([['charge', 1000]]);
  expect([await marra.moved(refused), await marra.moved(toVoid)]).toEqual([[], []]);
  expect(await marra.moved(paid)).toEqual([
    ['charge', 1000],
    ['refund', 400],
  ]);
  await expect.poll(() => gate.breaker.state).toBe('closed');
  expect((await marra.create(CHARGE, retried)).status).toBe('succeeded');
});

test('refused credentials fail the charge, and open one case however often', async () => {
  // There is one case a day, so begin a day.
  await marra.workAfter(DAY_MS - (marra.engine.now().getTime() % DAY_MS));
  const body = JSON.stringify({ error: { code: 'invalid_key' } });
  marra.proxy.answer({ path: '/v1/charges', count: 2 }, 401, { body });
  for (const payment of [await marra.create(CHARGE), await marra.create(CHARGE)]) {
    expect(payment).toMatchObject({ status: 'failed', operations: [{ failureCode: 'provider_rejected' }] });
  }
  expect(await marra.engine.database.prisma.case.findMany()).toMatchObject([
    { kind: 'credentials', owner: 'owner@shop.example' },
  ]);
});

test('a burst past the cap on calls in flight is turned away unrecorded, and none of it fails as not sent', async ({
  onTestFinished,
}) => {
  const t = await startTestEngine({ maxCallsInFlight: 5, deadlineMs: 120_000 });
  onTestFinished(t.stop);
  const held = t.proxy.holdRequest({ method: 'POST', count: Number.POSITIVE_INFINITY });
  const results = [];
  const burst = Array.from({ length: 20 }, async () => {
    results.push(await createPayment(t.engine, t.providerAccountId, CHARGE, keyed()));
  });
  await expect.poll(() => results.length).toBeGreaterThanOrEqual(15);
  held.release();
  await Promise.all(burst);

  expect(results.filter(({ code }) => code === 'provider_unavailable')).toHaveLength(15);
  expect(await t.engine.database.prisma.payment.count()).toBe(5);
  await expect.poll(() => t.sandbox.movements()).toHaveLength(5);
  await expect.poll(() => t.engine.database.prisma.payment.count({ where: { status: 'succeeded' } })).toBe(5);
});
