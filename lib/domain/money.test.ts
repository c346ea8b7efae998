import { code } from 'currency-codes';
import { expect, test } from 'vitest';
import { CURRENCY_DECIMALS, MAX_AMOUNT, toDecimalString } from './money';

test.each(Object.entries(CURRENCY_DECIMALS))('%s has %i decimals in ISO 4217', (currency, decimals) => {
  expect(code(currency)?.digits).toBe(decimals);
});

test.each([
  [18600, 'KWD', '18.600'],
  [5, 'KWD', '0.005'],
  [100, 'JPY', '100'],
  [-250, 'SAR', '-2.50'],
  [MAX_AMOUNT, 'USD', '9999999999.99'],
] as const)('%i %s is %s', (amount, currency, decimal) => {
  expect(toDecimalString(amount, currency)).toBe(decimal);
});
