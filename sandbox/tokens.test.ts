import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { merchantAt, sandboxForFile } from './sandbox.fixtures';

const sandbox = await sandboxForFile();
const CARD = { number: '4242424242424242', exp_month: 12, exp_year: 2099, cvc: '123', name: 'حامل البطاقة' };
const origin = 'https://shop.example';

function tokenize(overrides = {}) {
  const body = JSON.stringify({ ...CARD, ...overrides });
  return fetch(`${sandbox.url}/v1/tokens`, { method: 'POST', headers: { origin }, body });
}

test.each([
  ['4242424242424242', 'visa', 'succeeded'],
  ['5555555555554444', 'mastercard', 'succeeded'],
  ['4464040000000007', 'mada', 'succeeded'],
  ['4000000000003220', 'visa', 'requires_action'],
  ['4000000000000002', 'visa', 'card_declined'],
  ['4000000000009995', 'visa', 'insufficient_funds'],
  ['4000000000000069', 'visa', 'expired_card'],
  ['4000000000000127', 'visa', 'incorrect_cvc'],
  ['4000000000009979', 'visa', 'stolen_card'],
  ['378282246310005', 'amex', 'card_declined'],
])('%s is a %s card that ends in %s, and is never written down', async (number, brand, result) => {
  const response = await tokenize({ number });
  const token = await response.json();
  expect([response.status, token]).toEqual([201, { id: expect.any(String), brand, last4: number.slice(-4) }]);
  const charge = await merchantAt(sandbox.url).charge('k', { source: token.id });
  expect(charge.decline_code ?? charge.status).toBe(result);
  const journal = readFileSync(join(sandbox.dataDir, 'journal.jsonl'), 'utf8');
  expect(journal).toContain(token.id);
  expect(journal).not.toContain(number);
  expect(journal).not.toContain(CARD.name);
});

test.each([
  [{ number: '4242424242424241' }, 'number'],
  [{ number: '4242 4242 4242 4242' }, 'number'],
  [{ number: '٤٢٤٢٤٢٤٢٤٢٤٢٤٢٤٢' }, 'number'],
  [{ exp_month: 13 }, 'expiry'],
  [{ exp_year: 99 }, 'expiry'],
  [{ exp_year: 2020 }, 'expiry'],
  [{ cvc: '12' }, 'cvc'],
  [{ name: ' ' }, 'name'],
])('%j is refused for its %s, in a reply that the page may read', async (overrides, field) => {
  const response = await tokenize(overrides);
  expect([response.status, await response.json()]).toEqual([400, { error: { code: expect.any(String), field } }]);
  expect(response.headers.get('access-control-allow-origin')).toBe('*');
});

test('a card is good to the end of its month', async () => {
  // A minute on, so that the month cannot end while the test runs.
  const soon = new Date(Date.now() + 60_000);
  expect((await tokenize({ exp_month: soon.getUTCMonth() + 1, exp_year: soon.getUTCFullYear() })).status).toBe(201);
});

test('a token pays under one key only', async () => {
  const merchant = merchantAt(sandbox.url);
  const source = await sandbox.tokenize(CARD.number);
  const charge = await merchant.charge('one', { source });
  expect(await merchant.charge('one', { source })).toEqual(charge);
  expect((await merchant.charge('two', { source })).error.code).toBe('invalid_source');
  expect(await merchant.moved()).toEqual(['charge 1000']);
});

test.each([
  ['/v1/tokens', '*'],
  ['/v1/charges', null],
  ['/faults', null],
  ['/movements', null],
])('a preflight of %s allows origin %s', async (path, allowed) => {
  const headers = { origin, 'access-control-request-method': 'POST', 'access-control-request-headers': 'content-type' };
  const response = await fetch(sandbox.url + path, { method: 'OPTIONS', headers });
  expect(response.headers.get('access-control-allow-origin')).toBe(allowed);
});
