import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { callApi } from '@/e2e/support/http';
import { paymentResource } from '@/lib/contract/resources';
import { startApi } from '../api.fixtures';
import * as capture from './[id]/capture/route';
import * as refunds from './[id]/refunds/route';

let t: Awaited<ReturnType<typeof startApi>>;
beforeAll(async () => {
  t = await startApi(
    { '/api/v1/payments/:id/capture': capture, '/api/v1/payments/:id/refunds': refunds },
    { singleRefund: true, amounts: { KWD: { min: 100, max: 99_990, step: 10 } } },
  );
});
afterAll(() => t.stop());

const post = (path: string, body: object) =>
  callApi('POST', `${t.url}/api/v1/payments${path}`, {
    body,
    key: randomUUID(),
    headers: { authorization: `Bearer ${t.call.key}` },
  });
const pay = (more = {}) => post('', { amount: 18_600, currency: 'KWD', source: 'tok_ok', ...more });
const naming = (field: string, words: string) => ({
  status: 422,
  body: { errors: [{ field, message: expect.stringContaining(words) }] },
});

test('an amount that the provider cannot move is refused with its rule, at each step', async () => {
  const rule = naming('amount', '100 to 99990 minor units of KWD, in multiples of 10');
  expect(await pay({ currency: 'SAR' })).toMatchObject(naming('currency', 'KWD'));
  expect(await pay({ amount: 18_605 })).toMatchObject(rule);
  const { body: payment } = await pay({ capture: 'manual' });
  expect(await post(`/${payment.id}/capture`, { amount: 18_595 })).toMatchObject(rule);
  await post(`/${payment.id}/capture`, {});
  expect(await post(`/${payment.id}/refunds`, { amount: 90, final: true })).toMatchObject(rule);
  expect(await t.moved(payment)).toEqual([['charge', 18_600]]);
});

test('a payment with one refund says so, and takes a partial one only as final', async () => {
  const payment = paymentResource.parse((await pay()).body);
  expect(payment).toMatchObject({ provider: 'sandbox', single_refund: true });
  const refund = (body: object) => post(`/${payment.id}/refunds`, body);
  expect(await refund({ amount: 5_000 })).toMatchObject(naming('final', 'one refund'));
  expect(await refund({ amount: 5_000, final: true })).toMatchObject({ status: 201 });
  expect(await refund({})).toMatchObject({ status: 409, body: { code: 'already_refunded' } });
  expect(await t.moved(payment)).toEqual([
    ['charge', 18_600],
    ['refund', 5_000],
  ]);
});
