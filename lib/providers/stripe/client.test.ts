import { afterEach, beforeEach, expect, test } from 'vitest';
import { type StripeStandIn, startStripe } from '@/e2e/stand-ins/stripe/stand-in';
import { type FaultProxy, startFaultProxy } from '@/e2e/support/fault-proxy';
import { describeKeys } from './account';
import { chargeRequest, connect, prepared, signal } from './provider.fixtures';

let standIn: StripeStandIn;
let proxy: FaultProxy;
let adapter: ReturnType<typeof connect>;
beforeEach(async () => {
  standIn = await startStripe();
  proxy = await startFaultProxy(standIn.url);
  adapter = connect(standIn.credentials(proxy.url));
});
afterEach(() => Promise.all([proxy.stop(), standIn.stop()]));

test('a reset is not followed by a resend, and nothing reports on our use', async () => {
  const request = await prepared(adapter);
  proxy.cutReply({ ...standIn.calls.charge, count: Number.POSITIVE_INFINITY });
  expect(await adapter.send(request, signal)).toMatchObject({ kind: 'unknown' });
  expect(proxy.requests).toHaveLength(2);
  expect(JSON.stringify(proxy.requests)).not.toContain('telemetry');
});

test('a paid PaymentIntent under another status code, or of another attempt, is not believed', async () => {
  const request = await prepared(adapter);
  proxy.rewriteReply(standIn.calls.charge, ({ body }) => ({ status: 503, body }));
  expect(await adapter.send(request, signal)).toEqual({ kind: 'unknown', reason: 'http_503' });
  expect(await adapter.lookup({ ...request, operationId: 'op_other' }, signal)).toMatchObject({ kind: 'unknown' });
  expect(await adapter.lookup(request, signal)).toMatchObject({ kind: 'succeeded' });
});

test('a replayed confirm gives the present state', async () => {
  const asked = chargeRequest();
  const request = await prepared(adapter, {
    ...asked,
    charge: { ...asked.charge, source: 'pm_card_authenticationRequired' },
  });
  await standIn.decideChallenge((await adapter.send(request, signal)).action, 'pass');
  expect(await adapter.send(request, signal)).toMatchObject({ kind: 'succeeded' });
});

test('a key that is refused after a decline does not make the confirm look unsent', async () => {
  const asked = chargeRequest();
  const request = await prepared(adapter, {
    ...asked,
    charge: { ...asked.charge, source: 'pm_card_visa_chargeDeclined' },
  });
  const body = '{"error":{"type":"invalid_request_error"}}';
  proxy.answer({ path: /^(?!.*confirm)/, count: Number.POSITIVE_INFINITY }, 401, { body });
  expect(await adapter.send(request, signal)).toMatchObject({ kind: 'unknown' });
});

test('a key reused with other parameters is reported as a bug', async () => {
  const request = await prepared(adapter);
  await expect(adapter.prepare({ ...request, amount: 20_000 }, signal)).rejects.toThrow('other parameters');
});

test('keys say whose they are, and a refusal does not quote them', async () => {
  expect(await adapter.identify(signal)).toBe(standIn.account);
  await expect(connect(standIn.refusedCredentials(proxy.url)).identify(signal)).rejects.toThrow(
    /^Stripe refused[^_]*$/,
  );
});

test.each([
  ['sk_test_a', 'pk_test_b', { mode: 'sandbox' }],
  ['rk_live_a', 'pk_live_b', { mode: 'live' }],
  ['sk_live_a', 'pk_test_b', null],
  ['pk_test_b', 'sk_test_a', null],
  ['sk_test_a', 'sk_test_a', null],
])('the mode of %s with %s', (secretKey, publishableKey, described) => {
  expect(describeKeys({ secretKey, publishableKey })).toEqual(described);
});
