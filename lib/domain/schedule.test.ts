import { expect, test } from 'vitest';
import { checkDuringCall } from './schedule';

test.each([
  [undefined, 1_250],
  [5, 400],
  [200, 600],
  [1_000, 1_250],
])('where sends take %s ms, a silent one is looked up after %s ms', (usualMs, afterMs) => {
  expect(checkDuringCall(new Date(0), usualMs)).toEqual(new Date(afterMs));
});
