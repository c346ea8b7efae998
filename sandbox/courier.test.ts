import { expect, test } from 'vitest';
import { Courier } from './courier';

const courier = new Courier(new AbortController().signal, 'http://marra.example:3000');

test.each([
  ['http://127.0.0.1:4000/hook', true],
  ['http://localhost:4000/hook', true],
  ['http://[::1]:4000/hook', true],
  ['http://marra.example:3000/hook', true],
  ['http://marra.example:3001/hook', false],
  ['http://127.0.0.1.shop.example/hook', false],
  ['http://127.0.0.1@shop.example/hook', false],
])('webhooks may go to %s: %s', (url, isAllowed) => {
  expect(courier.mayReach(new URL(url))).toBe(isAllowed);
});
