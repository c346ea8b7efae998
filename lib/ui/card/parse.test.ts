import { expect, it } from 'vitest';
import { type CardText, formatExpiry, formatNumber, looksLikeCardNumber, parseCard } from './parse';

const NOW = new Date('2027-03-15T00:00:00Z');
const GOOD: CardText = { number: '4242-4242 4242 4242', expiry: '03/27', cvc: '123', name: ' Test Card ' };

it('reads Arabic-Indic and Persian digits, with direction marks among them', () => {
  const typed = { ...GOOD, number: '\u200f٤٢٤٢ ٤٢٤٢ ٤٢٤٢ ٤٢٤٢', expiry: '۴/۲۰۲۸', cvc: '١٢٣' };
  expect(parseCard(typed, NOW)).toEqual({
    card: { number: '4242424242424242', month: 4, year: 2028, cvc: '123', name: 'Test Card' },
  });
});

it.each([
  [{ number: '' }, 'number_missing'],
  [{ number: '4242 4242 4242 424' }, 'number_length'],
  [{ number: '4242 4242 4242 4241' }, 'number_invalid'],
  [{ expiry: '13/28' }, 'expiry_invalid'],
  [{ expiry: '00/28' }, 'expiry_invalid'],
  [{ expiry: '12/202' }, 'expiry_invalid'],
  [{ expiry: '12/99' }, 'expiry_invalid'],
  [{ expiry: '02/27' }, 'expiry_past'],
  [{ cvc: '1234' }, 'cvc_three'],
  [{ number: '378282246310005' }, 'cvc_four'],
  [{ name: ' ' }, 'name_missing'],
  [{ name: 'x'.repeat(101) }, 'name_long'],
  [{ name: 'Card ٤٢٤٢-٤٢٤٢-٤٢٤٢-٤٢٤٢' }, 'name_is_card'],
])('finds in %j only %s', (change, error) => {
  expect(parseCard({ ...GOOD, ...change }, NOW)).toEqual({ errors: [[expect.any(String), error]] });
});

it.each([
  ['4', '04'],
  ['1', '1'],
  ['1/', '01'],
  ['128', '12 / 8'],
  ['1/28', '01 / 28'],
  ['12 / ', '12'],
  ['2028-04', '04 / 2028'],
])('shows the expiry %j as %j', (typed, shown) => expect(formatExpiry(typed)).toBe(shown));

it('groups a number as it is printed', () => {
  expect(formatNumber('42424')).toBe('4242 4');
  expect(formatNumber('378282246310005')).toBe('3782 822463 10005');
});

it('does not take a phone number for a card', () => {
  expect(looksLikeCardNumber('966501234567@example.com')).toBe(false);
});
