import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { sandboxControl } from '@/e2e/support/sandbox-control';
import { type PaymentResource, refundResource } from '@/lib/contract/resources';
import { ORDER, stackForFile, times } from './api.fixtures';

const { stack, post, fetchPayment, moved } = stackForFile();
const CHARGE = ['charge', ORDER.amount];

const paid = () => stack.createPayment({ ...ORDER, source: 'tok_ok' });
const held = () => stack.createPayment({ ...ORDER, source: 'tok_ok', capture: 'manual' });
const ask = ({ id }: PaymentResource, verb: string, body?: object, key = randomUUID()) =>
  post(`/api/v1/payments/${id}/${verb}`, body, { key });

describe('refunds', () => {
  test('may be partial and several, and the last takes what is left', async () => {
    const [payment, key] = [await paid(), randomUUID()];
    const partial = await ask(payment, 'refunds', { amount: 600 }, key);
    expect([partial.status, refundResource.parse(partial.body).status]).toEqual([201, 'succeeded']);
    expect((await ask(payment, 'refunds')).body.amount).toBe(18_000);
    expect(await ask(payment, 'refunds', { amount: 1 })).toMatchObject({
      status: 422,
      body: { code: 'amount_too_large' },
    });
    // A replay is not judged against what is left today.
    expect(await ask(payment, 'refunds', { amount: 600 }, key)).toMatchObject({ status: 201, body: partial.body });
    expect(await fetchPayment(payment)).toMatchObject({ status: 'succeeded', amount_refunded: ORDER.amount });
    expect(await moved(payment)).toEqual([CHARGE, ['refund', 600], ['refund', 18_000]]);
  });

  test('of an amount that is not a number refund nothing', async () => {
    const payment = await paid();
    expect((await ask(payment, 'refunds', { amount: Number.NaN })).body.errors).toMatchObject([{ field: 'amount' }]);
    expect(await moved(payment)).toEqual([CHARGE]);
  });

  test('of 60% by two people at once make one refund and one clear refusal', async () => {
    const payment = await paid();
    const replies = await times(2, () => ask(payment, 'refunds', { amount: 11_160 }));
    expect(replies.map(({ body }) => body.code ?? body.status).toSorted()).toEqual(['amount_too_large', 'succeeded']);
    expect(await moved(payment)).toEqual([CHARGE, ['refund', 11_160]]);
  });

  test('by the dozen, over two processes, never exceed what was captured', async () => {
    const [payment, urls] = [await paid(), [stack.url, (await stack.startWeb()).url]];
    const replies = await times(30, (n) =>
      post(`/api/v1/payments/${payment.id}/refunds`, { amount: 2_000 }, { url: urls[n % 2] }),
    );
    expect(replies.filter(({ status }) => status === 422)).toHaveLength(21);
    await expect.poll(async () => (await fetchPayment(payment)).amount_refunded).toBe(18_000);
    expect(await moved(payment)).toHaveLength(1 + 9);
  });

  test('whose outcome is unknown are verifying, and keep their amount reserved', async () => {
    const [payment, key] = [await paid(), randomUUID()];
    const hidden = await sandboxControl(stack.sandboxUrl).addFault({
      type: 'not_found',
      kind: 'refund',
      reference: payment.reference,
    });
    expect(await ask(payment, 'refunds', {}, key)).toMatchObject({ status: 202, body: { status: 'verifying' } });
    expect((await ask(payment, 'refunds', { amount: 1 })).status).toBe(422);
    await hidden.release();
    await expect.poll(async () => (await ask(payment, 'refunds', {}, key)).status).toBe(201);
    expect(await moved(payment)).toEqual([CHARGE, ['refund', ORDER.amount]]);
  });
});

describe('a hold', () => {
  test('moves nothing until it is captured, in part and once', async () => {
    const payment = await held();
    expect([payment.status, await moved(payment)]).toEqual(['authorized', []]);
    expect(await ask(payment, 'capture', { amount: 600 })).toMatchObject({
      status: 200,
      body: { status: 'succeeded', amount_captured: 600 },
    });
    expect((await ask(payment, 'capture')).body.code).toBe('payment_not_capturable');
    expect((await ask(payment, 'cancel')).body.code).toBe('payment_not_cancelable');
    expect(await moved(payment)).toEqual([['charge', 600]]);
  });

  test('that is captured and canceled at once ends as one of them, and the provider agrees', async () => {
    await times(10, async (n) => {
      const payment = await held();
      const replies = await Promise.all(
        (n % 2 ? ['capture', 'cancel'] : ['cancel', 'capture']).map((verb) => ask(payment, verb)),
      );
      expect(replies.filter(({ status }) => status === 409)).toHaveLength(1);
      await expect.poll(async () => (await fetchPayment(payment)).status).toMatch(/succeeded|canceled/);
      expect(await moved(payment)).toEqual((await fetchPayment(payment)).status === 'succeeded' ? [CHARGE] : []);
    });
  });
});

test('a cancel that is too late for the attempt says so', async () => {
  const cut = stack.providerProxy.cutReply({
    path: /charges(\/lookup.*key=[0-9a-f]{32}.*)?$/,
    count: Number.POSITIVE_INFINITY,
  });
  const payment = await paid();
  expect(payment.status).toBe('verifying');
  const key = randomUUID();
  await expect
    .poll(() => ask(payment, 'cancel', {}, key))
    .toMatchObject({ status: 409, body: { code: 'payment_not_cancelable', payment: { status: 'succeeded' } } });
  cut.release();
  expect(await moved(payment)).toEqual([CHARGE]);
});
