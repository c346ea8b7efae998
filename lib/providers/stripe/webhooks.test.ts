import Stripe from 'stripe';
import { expect, test } from 'vitest';
import { readWebhook } from './webhooks';

const SECRET = 'whsec_ours';
const INTENT = {
  object: 'payment_intent',
  id: 'pi_1',
  description: 'قهوة',
  client_secret: 'pi_1_secret_x',
  next_action: { use_stripe_sdk: { stripe_js: 'https://hooks.stripe.com/?client_secret=pi_1_secret_x' } },
  metadata: { marra_operation: 'op_1', marra_reference: '123456789012' },
};

const eventOf = (object: object, more = {}) =>
  JSON.stringify({ id: 'evt_1', type: 'some.event', livemode: false, data: { object }, ...more }, null, 2);
const sign = (payload: string, options = {}) =>
  Stripe.webhooks.generateTestHeaderString({ payload, secret: SECRET, ...options });
const read = (body: string, signature = sign(body)) =>
  readWebhook(
    { account: 'acct_ours', mode: 'sandbox', credentials: null },
    { headers: new Headers({ 'stripe-signature': signature }), body: Buffer.from(body) },
    ['whsec_retiring', SECRET],
  );

test("an event signed by Stripe's SDK names its charge, and loses its client secret", () => {
  const event = read(eventOf(INTENT));
  expect(event).toMatchObject({
    id: 'evt_1',
    charge: { chargeProviderId: 'pi_1', operationId: 'op_1', reference: '123456789012' },
    payload: { data: { object: { description: 'قهوة' } } },
  });
  expect(JSON.stringify(event)).not.toContain('_secret_');
});

test.each([
  [
    { object: 'refund', id: 're_1', payment_intent: 'pi_1', metadata: { marra_operation: 'op_2' } },
    { chargeProviderId: 'pi_1' },
  ],
  [{ object: 'dispute', id: 'du_1', payment_intent: 'pi_1' }, { chargeProviderId: 'pi_1' }],
  [{ object: 'payout', id: 'po_1', metadata: null }, null],
  [{ object: 'balance' }, null],
])('the charge of %j', (object, charge) => {
  expect(read(eventOf(object)).charge).toEqual(charge);
});

test('one good signature among several is enough', () => {
  const body = eventOf(INTENT);
  const signatures = sign(body).replace(',', `,v1=${'0'.repeat(64)},`);
  expect(read(body, `${signatures},v0=${'1'.repeat(64)}`)).toMatchObject({ id: 'evt_1' });
});

test('what is forged, stale or for someone else is refused', () => {
  const body = eventOf(INTENT);
  const now = Math.floor(Date.now() / 1_000);
  const readings = [
    read(body, ''),
    read(body, sign(body, { secret: 'whsec_guessed' })),
    read(body, sign(body, { scheme: 'v0' })),
    read(body, sign(body, { timestamp: now - 600 })),
    read(body, sign(body, { timestamp: now + 600 })),
    read(`${body} `, sign(body)),
    read(eventOf(INTENT, { livemode: true })),
    read(eventOf(INTENT, { account: 'acct_theirs' })),
  ];
  expect(readings).toEqual(readings.map(() => 'not_authentic'));
  expect([read('{'), read('{}')]).toEqual(['unreadable', 'unreadable']);
});
