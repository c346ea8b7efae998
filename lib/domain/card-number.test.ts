import fc from 'fast-check';
import { expect, test } from 'vitest';
import { spellsCardNumber } from './card-number';

test.each([
  '4242424242424242',
  'card: 5555 5555 5555 4444 12/28',
  'paid with 4111-1111-1111-1111.',
  '3782 822463 10005',
  '٤٢٤٢ ٤٢٤٢ ٤٢٤٢ ٤٢٤٢',
  '4242424242424242@example.com',
  'https://shop.example/back?card=4242424242424242',
])('%s spells a card number', (text) => expect(spellsCardNumber(text)).toBe(true));

test.each([
  '4242424242424241',
  'order-4242424242424242',
  '0.4242424242424242',
  'SA03 4242 4242 4242 4242 7519',
  '+966501234567',
])('%s does not', (text) => expect(spellsCardNumber(text)).toBe(false));

test('no UUID, time in milliseconds or microseconds, or 18-digit id is taken for one', () => {
  const ids = fc.oneof(
    fc.uuid(),
    fc.stringMatching(/^\d{8}-\d{4}-4\d{3}-8\d{3}-\d{12}$/),
    fc.stringMatching(/^1[789]\d{11}(\d{3})?$/),
    fc.stringMatching(/^\d{18}$/),
  );
  fc.assert(
    fc.property(ids, (id) => !spellsCardNumber(id)),
    { seed: 1, numRuns: 2_000 },
  );
});
