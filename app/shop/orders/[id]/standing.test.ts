import { expect, test } from 'vitest';
import { standingOf } from './standing';

test.each([
  [40, 0, 'paid'],
  [100, 0, 'refunded'],
  [0, 100, 'refunded'],
  [40, 60, 'refunded'],
])('an order of 100 with %i refunded and %i reversed is %s', (amount_refunded, amount_reversed, standing) => {
  expect(standingOf({ status: 'succeeded', amount_captured: 100, amount_refunded, amount_reversed })).toBe(standing);
});
