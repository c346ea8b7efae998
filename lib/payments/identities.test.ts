import { afterAll, beforeAll, expect, test } from 'vitest';
import { keyed, startTestEngine, type TestEngine } from './engine.fixtures';
import { Identities } from './identities';

let t: TestEngine;
beforeAll(async () => {
  t = await startTestEngine();
});
afterAll(() => t.stop());

test('a key whose reference is taken gets a payment of its own', async () => {
  const first = await t.create({ source: 'tok_ok' });
  const engine = t.newEngine();
  const { identities } = t.engine;
  engine.identities.names = (merchantId, key, draw) => ({
    ...identities.names(merchantId, key, draw),
    ...(draw === 0 && { reference: first.reference }),
  });

  const second = await t.on(engine).create({ source: 'tok_ok' });
  expect(second.reference).not.toBe(first.reference);
  expect([await t.moved(first), await t.moved(second)]).toEqual([[['charge', 1000]], [['charge', 1000]]]);
});

test('without the secret, what a provider is told gives neither the token nor the keys', () => {
  const names = new Identities('one').names('mer_1', keyed().key, 0);
  const [ours, guessed] = ['one', 'another'].map((secret) =>
    new Identities(secret).identity('mer_1', names, new Date(0)),
  );
  for (const field of ['id', 'token', 'keySeed']) expect(guessed[field]).not.toBe(ours[field]);
});
