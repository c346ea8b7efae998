import { beforeAll, expect, test } from 'vitest';
import { createPayment } from './create-payment';
import { keyed, startTestEngine, type TestEngine } from './engine.fixtures';

let marra: TestEngine;
beforeAll(async () => {
  marra = await startTestEngine();
  return marra.stop;
});

test('a request that is sent twice under one key moves money once', async () => {
  const paid = await marra.create({ source: 'tok_ok' });
  await expect.poll(async () => (await marra.load(paid)).status).toBe('succeeded');
  const cause = keyed();
  const first = await marra.request(paid, { type: 'refund', amount: 300 }, cause);
  const second = await marra.request(paid, { type: 'refund', amount: 300 }, cause);

  expect(second).toMatchObject({ isReplay: true, operationId: first.operationId });
  await expect
    .poll(() => marra.moved(paid))
    .toEqual([
      ['charge', 1000],
      ['refund', 300],
    ]);
});

test('a key that is reused for another request is refused, and not replayed', async () => {
  const cause = keyed();
  await marra.create({}, cause);
  const other = { ...cause, key: { ...cause.key, fingerprint: 'another' } };
  expect(await createPayment(marra.engine, marra.providerAccountId, { amount: 2000, currency: 'SAR' }, other)).toEqual({
    kind: 'unrecorded',
    code: 'idempotency_key_conflict',
  });
});
