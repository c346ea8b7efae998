import { once } from 'node:events';
import type { Server } from 'node:http';
import { createEmulator, type Emulator } from 'emulate';
import { createExpressApp } from 'stripe-stateful-mock';
import { routes } from 'stripe-stateful-mock/dist/routes';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { reservePort } from '@/e2e/support/ports';
import { LOOPBACK } from '@/lib/cli/ports';
import { chargeRequest, connect, prepared, signal } from './provider.fixtures';

// Two emulators that others wrote from their own reading of Stripe. `stripe-stateful-mock` has keys, replays and
// errors but no PaymentIntents, so those requests go on from it to `emulate`, which has no keys.
let emulator: Emulator;
let server: Server;
let credentials: Record<string, string>;
let adapter: ReturnType<typeof connect>;

async function forward(request, response) {
  const flat = Object.entries(request.body).flatMap(([name, value]) =>
    typeof value === 'object' ? Object.entries(value).map(([key, item]) => [`${name}[${key}]`, item]) : [[name, value]],
  );
  const reply = await fetch(`http://${LOOPBACK}:${new URL(emulator.url).port}${request.originalUrl}`, {
    method: request.method,
    headers: { authorization: request.headers.authorization },
    body: request.method === 'POST' ? new URLSearchParams(flat) : undefined,
  });
  const body = await reply.json();
  if (body.object === 'payment_intent') {
    // `emulate` leaves this out. Nothing else of its replies is changed.
    body.amount_received = body.status === 'succeeded' ? body.amount : 0;
  }
  response.status(reply.status).send(JSON.stringify(body));
}

beforeAll(async () => {
  emulator = await createEmulator({ service: 'stripe', hostname: LOOPBACK, port: await reservePort() });
  // Ahead of its route that refuses every path that it does not know.
  routes.stack.unshift(routes.use('/v1/payment_intents', forward).stack.pop());
  server = createExpressApp().listen(0, LOOPBACK);
  // After a stall it would close an idle connection with a request waiting unread.
  server.keepAliveTimeout = 0;
  await once(server, 'listening');
  const url = `http://${LOOPBACK}:${server.address().port}`;
  credentials = { secretKey: 'sk_test_emulated', publishableKey: 'pk_test_emulated', url };
  adapter = connect(credentials);
});

afterAll(async () => {
  server.close().closeAllConnections();
  await emulator.close();
});

test('a charge that is prepared twice and sent twice is one PaymentIntent, paid', async () => {
  const asked = chargeRequest();
  const request = await prepared(adapter, asked);
  expect(await prepared(adapter, asked)).toEqual(request);
  expect(await adapter.lookup(request, signal)).toEqual({ kind: 'absent' });

  const paid = { kind: 'succeeded', providerId: request.providerId, evidence: { amount: 10_000, currency: 'USD' } };
  for (const call of [adapter.send, adapter.send, adapter.lookup, adapter.close]) {
    expect(await call(request, signal)).toMatchObject(paid);
  }
  // As when the key has been forgotten.
  expect(await adapter.send({ ...request, key: 'another key' }, signal)).toMatchObject(paid);
});

test('a closed charge stays closed when its confirm lands late', async () => {
  const request = await prepared(adapter);
  for (const call of [adapter.close, adapter.send, adapter.close, adapter.lookup]) {
    expect(await call(request, signal)).toMatchObject({ kind: 'closed' });
  }
});

test('their refusals are read as ours are', async () => {
  const request = await prepared(adapter);
  await expect(adapter.prepare({ ...request, amount: 1 }, signal)).rejects.toThrow('other parameters');
  expect(await adapter.inspect({ providerId: 'pi_unknown' }, signal)).toEqual({ kind: 'absent' });
  expect(await connect({ ...credentials, secretKey: 'sk_wrong' }).lookup(request, signal)).toEqual({
    kind: 'rejected',
    reason: 'credentials',
  });
  expect(await adapter.ping(signal)).toBe(true);
});

test('a route that they lack settles nothing', async () => {
  const { providerId, ...request } = await prepared(adapter);
  const capture = { ...request, kind: 'capture', providerId: null, charge: null, chargeProviderId: providerId };
  expect(await adapter.send(capture, signal)).toMatchObject({ kind: 'unknown' });
});
