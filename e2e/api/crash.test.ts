import { randomUUID } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { query } from '@/e2e/support/postgres';
import { startStack } from '@/e2e/support/stack';
import { checkoutPath, ORDER, stackForFile } from './api.fixtures';

const { stack, post, fetchPayment, moved } = stackForFile({ worker: false });

test.each([
  ['the intent is committed', 'holdRequest', []],
  ['the provider has charged', 'holdReply', [['charge', ORDER.amount]]],
] as const)('after kill -9 once %s, the payment resolves with no client', async (_, hold, movedAtDeath) => {
  const payment = await stack.createPayment(ORDER);
  // Never released before the count, so what resolves the payment is the worker alone.
  const held = stack.providerProxy[hold]({ path: '/v1/charges' });
  const paying = post(`${checkoutPath(payment)}/attempts`, { attempt: 1, source: 'tok_ok' }).catch(() => 'no reply');
  await (hold === 'holdRequest' ? held.reached : held.answered);
  await stack.web.kill();
  expect(await paying).toBe('no reply');
  expect(await moved(payment)).toEqual(movedAtDeath);

  const worker = await stack.startWorker();
  const statusInDatabase = async () =>
    JSON.stringify(await query(stack.databaseUrl, `SELECT status FROM payments WHERE id = '${payment.id}'`));
  await expect.poll(statusInDatabase).toContain('succeeded');
  await worker.stop();

  // The dead process's request may still land, and the customer may pay again.
  held.release();
  await held.answered;
  await stack.web.restart();
  expect((await post(`${checkoutPath(payment)}/attempts`, { attempt: 2, source: 'tok_ok' })).status).toBe(409);
  expect((await fetchPayment(payment)).status).toBe('succeeded');
  expect(await moved(payment)).toEqual([['charge', ORDER.amount]]);
});

test('a graceful stop lets a call in flight finish', async () => {
  const payment = await stack.createPayment(ORDER);
  const held = stack.providerProxy.holdReply({ path: '/v1/charges' });
  const paying = post(`${checkoutPath(payment)}/attempts`, { attempt: 1, source: 'tok_ok' });
  await held.answered;
  const stopping = stack.web.stop();
  expect((await paying).status).toBe(202);
  held.release();
  await stopping;
  await stack.web.restart();
  expect((await fetchPayment(payment)).status).toBe('succeeded');
});

test('a provider that is gone fails the charge that finds out, and then costs no key', async () => {
  const direct = await startStack({ env: { SANDBOX_URL: '' }, worker: false });
  onTestFinished(direct.stop);
  const charge = (key: string) => direct.api('POST', '/api/v1/payments', { body: { ...ORDER, source: 'tok_ok' }, key });
  await direct.sandbox.kill();
  expect(await charge('finds-out')).toMatchObject({
    status: 402,
    body: { code: 'charge_not_sent', payment: { status: 'failed' } },
  });
  await expect.poll(async () => (await charge(randomUUID())).status).toBe(503);
  const refused = await charge('kept-key');
  expect([refused.body.retry, refused.headers.get('retry-after')]).toEqual(['same_key', '1']);

  await direct.sandbox.restart();
  await expect.poll(async () => (await charge('kept-key')).status).toBe(201);
  expect(await direct.movements()).toHaveLength(1);
});
