import { afterAll, beforeAll, expect, test } from 'vitest';
import { Rate } from '@/lib/platform/rate';
import { beginAttempt } from './attempts';
import { returnFromProvider } from './checkout-page';
import { keyed, startTestEngine, type TestEngine } from './engine.fixtures';

let t: TestEngine;
beforeAll(async () => {
  t = await startTestEngine();
  Object.assign(t.engine, { notes: new Rate(0, 3), prompts: new Rate(0, 2) });
});
afterAll(() => t.stop());

const eventsOf = (paymentId: string, type: string) =>
  t.engine.database.prisma.event.count({ where: { paymentId, type } });

test('replays past the limit are answered, and no longer noted', async () => {
  const cause = keyed();
  const ids = [];
  for (let count = 0; count < 8; count++) ids.push((await t.create({}, cause)).id);

  expect([new Set(ids).size, await eventsOf(ids[0], 'request.replayed')]).toEqual([1, 3]);
});

test('refusals past the limit store nothing, and the payment can still be paid', async () => {
  const payment = await t.create();
  const results = [];
  for (let count = 0; count < 5; count++) {
    const submitted = await beginAttempt(t.engine, payment, { attempt: 9, source: 'tok_ok' }, keyed());
    results.push(submitted.refusal ?? submitted.code);
  }

  expect(results).toEqual([...Array(3).fill('attempt_not_available'), 'rate_limited', 'rate_limited']);
  expect(await eventsOf(payment.id, 'request.refused')).toBe(3);
  await t.attempt(payment);
  await expect.poll(() => t.moved(payment)).toEqual([['charge', 1000]]);
});

test('reloading the return page has the provider asked only so often', async () => {
  const { payment, operationId } = await t.attempt(await t.create(), 'tok_3ds');
  await expect.poll(async () => (await t.load(payment)).status).toBe('requires_action');
  const lookups = async () =>
    (await t.engine.metrics.providerCalls.get()).values.find(({ labels }) => labels.call === 'lookup')?.value;
  for (let count = 0; count < 6; count++) await returnFromProvider(t.engine, operationId);

  await t.idle();
  expect(await lookups()).toBe(2);
});
