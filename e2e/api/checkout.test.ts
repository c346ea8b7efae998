import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { decideChallenge } from '@/e2e/support/sandbox-control';
import { actionResource, checkoutResource } from '@/lib/contract/resources';
import { checkoutPath, ORDER, stackForFile } from './api.fixtures';

const { stack, post, fetchPayment, moved } = stackForFile();
const ONE_CHARGE = [['charge', ORDER.amount]];

async function openCheckout() {
  const payment = await stack.createPayment({
    ...ORDER,
    customer: { email: 'buyer@shop.example' },
    metadata: { cost: '12' },
  });
  return { payment, attempts: `${checkoutPath(payment)}/attempts` };
}

test('the customer sees the payment, and nothing that is the merchant’s', async () => {
  const { payment } = await openCheckout();
  const { body, headers } = await stack.api('GET', checkoutPath(payment));
  expect(checkoutResource.parse(body)).toMatchObject({ reference: payment.reference, status: 'open', next_attempt: 1 });
  expect(headers.get('cache-control')).toContain('no-store');
  for (const notToken of [payment.id, payment.reference]) {
    expect((await stack.api('GET', `/api/checkout/${notToken}`)).status).toBe(404);
  }
});

test('a decline allows the next attempt, and its replay then shows the payment paid', async () => {
  const [{ payment, attempts }, key] = [await openCheckout(), randomUUID()];
  const decline = () => post(attempts, { attempt: 1, source: 'tok_declined' }, { key });
  expect(await decline()).toMatchObject({
    status: 402,
    body: {
      payment: { status: 'open', next_attempt: 2, failure: { code: 'card_declined', next_step: 'use_another_card' } },
    },
  });
  expect((await post(attempts, { attempt: 2, source: 'tok_ok' })).status).toBe(201);
  expect((await decline()).body.payment).toMatchObject({ status: 'succeeded', failure: null });
  expect(await moved(payment)).toEqual(ONE_CHARGE);
});

test('an intent that arrives late burns its number', async () => {
  const { payment, attempts } = await openCheckout();
  const late = await post(attempts, {
    attempt: 1,
    source: 'tok_ok',
    not_after: new Date(Date.now() - 1_000).toISOString(),
  });
  expect(late).toMatchObject({
    status: 409,
    body: { code: 'attempt_expired', payment: { failure: { code: 'not_received' } } },
  });
  expect((await post(attempts, { attempt: 1, source: 'tok_ok' })).body.code).toBe('attempt_not_available');
  expect(await moved(payment)).toEqual([]);
});

test('a malformed attempt still carries the payment, and records nothing', async () => {
  const { attempts } = await openCheckout();
  for (const wrong of [{ amount: 1 }, { method: 'cash' }]) {
    const { body } = await post(attempts, { attempt: 1, source: 'tok_ok', ...wrong });
    expect(body).toMatchObject({ errors: [{ field: Object.keys(wrong)[0] }], payment: { version: 1 } });
  }
});

test('3-D Secure returns by an address without the token, and a second approval moves nothing', async () => {
  const { payment, attempts } = await openCheckout();
  const started = await post(attempts, { attempt: 1, source: 'tok_3ds' });
  expect(started).toMatchObject({
    status: 202,
    body: { status: 'requires_action', attempts: [{ can_abandon: true }] },
  });
  const { action } = actionResource.parse((await post(`${attempts}/1/action`)).body);

  const returnedTo = await decideChallenge(action?.url ?? '', 'approve');
  expect(returnedTo.split('?')[0]).toBe(`${stack.url}/return/${started.body.attempts[0].id}`);
  await decideChallenge(action?.url ?? '', 'approve');
  expect((await post(`${attempts}/1/action`)).body).toMatchObject({ action: null, payment: { status: 'succeeded' } });
  expect(await moved(payment)).toEqual(ONE_CHARGE);
});

test('an abandoned challenge can no longer be approved', async () => {
  const { payment, attempts } = await openCheckout();
  await post(attempts, { attempt: 1, source: 'tok_3ds' });
  const { action } = (await post(`${attempts}/1/action`)).body;
  expect((await post(`${attempts}/1/abandon`)).body).toMatchObject({ status: 'open', failure: { code: 'abandoned' } });
  await decideChallenge(action.url, 'approve');
  expect(await moved(payment)).toEqual([]);
  expect((await fetchPayment(payment)).status).toBe('open');
});
