import { expect, test } from 'vitest';
import { readTypedAmount } from './typed-amount';

test.each([
  [' 12 ', 'SAR', 1200],
  ['0.29', 'SAR', 29],
  ['18.6', 'KWD', 18_600],
  ['100', 'JPY', 100],
  ['\u200f١٬٢٣٤٫٥٠', 'SAR', 123_450],
  ['۱۲.۵', 'SAR', 1250],
  ['1,234.50', 'SAR', 123_450],
  ['1,234,567', 'JPY', 1_234_567],
  ['1\u00a0234', 'JPY', 1234],
  ['1,234', 'KWD', 'ambiguous_comma'],
  ['١٢،٥', 'SAR', 'ambiguous_comma'],
  ['1.234,50', 'SAR', 'ambiguous_comma'],
  ['1.005', 'SAR', 'excess_decimals'],
  ['1.000', 'SAR', 'excess_decimals'],
  ['100.0', 'JPY', 'excess_decimals'],
  ['10000000000', 'SAR', 'huge_amount'],
  ['12,34.50', 'SAR', 'no_amount'],
  ['0.00', 'SAR', 'no_amount'],
  ['-5', 'SAR', 'no_amount'],
  ['1e3', 'SAR', 'no_amount'],
  ['', 'SAR', 'no_amount'],
] as const)('%j in %s is %s', (typed, currency, expected) => {
  expect(readTypedAmount(typed, currency)).toBe(expected);
});
