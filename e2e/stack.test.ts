import { afterAll, beforeAll, expect, test } from 'vitest';
import { ask, builtEntries } from './access/entries.fixtures';
import { type Stack, startStack } from './support/stack';

const CHARGE = { amount: 1250, currency: 'SAR', source: 'tok_ok' };

let stack: Stack;

beforeAll(async () => {
  stack = await startStack({ worker: false });
});
afterAll(() => stack?.stop());

test('killed processes come back on their ports, with their data', async () => {
  const { id, reference } = await stack.createPayment(CHARGE);
  await Promise.all([stack.web.kill(), stack.sandbox.kill()]);
  await expect(stack.api('GET', '/api/health')).rejects.toThrow();
  await Promise.all([stack.web.restart(), stack.sandbox.restart()]);

  expect((await stack.api('GET', `/api/v1/payments/${id}`)).body.status).toBe('succeeded');
  expect(await stack.movements(reference)).toHaveLength(1);
});

test('a web process that is asked to stop refuses new requests, and finishes the charge in flight', async () => {
  const web = await stack.startWeb();
  const held = stack.providerProxy.holdReply({ method: 'POST' });
  const charging = stack.api('POST', '/api/v1/payments', { body: CHARGE, key: 'in-flight-at-stop', url: web.url });
  await held.reached;

  const stopped = web.stop();
  await expect.poll(() => fetch(`${web.url}/api/health`).catch(() => 'refused')).toBe('refused');
  held.release();
  await stopped;

  // This stack has no worker, so only the process that stopped can have recorded the outcome.
  const { id, reference } = (await charging).body;
  expect((await stack.api('GET', `/api/v1/payments/${id}`)).body.status).toBe('succeeded');
  expect(await stack.movements(reference)).toHaveLength(1);
  expect(web.output()).toContain('"web stopped"');
});

test('behind a TLS proxy, an action that redirects still brings its page', async () => {
  const [signIn] = (await builtEntries()).filter(({ name }) => name.endsWith(' submitSignIn'));
  const { email, password } = stack.operator;

  expect(await ask(stack.url, signIn, { 'x-forwarded-proto': 'https' }, { email, password })).toMatchObject({
    to: '/console',
    text: expect.stringContaining('/console/overview'),
  });
});
