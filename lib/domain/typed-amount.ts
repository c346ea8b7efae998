import { normalizeDigits } from './digits';
import { CURRENCY_DECIMALS, type Currency, MAX_AMOUNT } from './money';

export type AmountProblem = 'no_amount' | 'ambiguous_comma' | 'excess_decimals' | 'huge_amount';

const FIGURE = /^(\d+|[1-9]\d{0,2}(?:[,٬\s]\d{3})+)(?:\.(\d+))?$/;
/** "1,250" is a little over one to some people and over a thousand to others. */
const LAST_MARK_IS_LONE_COMMA = /^[\d.٬\s]*,\d+$/;

/** What a person typed, as a positive number of minor units. Nothing is rounded or guessed. */
export function readTypedAmount(typed: string, currency: Currency): number | AmountProblem {
  const text = normalizeDigits(typed).trim().replaceAll('٫', '.').replaceAll('،', ',');
  if (LAST_MARK_IS_LONE_COMMA.test(text)) return 'ambiguous_comma';
  const [, whole, fraction = ''] = FIGURE.exec(text) ?? [];
  if (!whole) return 'no_amount';
  const decimals = CURRENCY_DECIMALS[currency];
  // Even zeros: "1.000" riyals may have been meant as a thousand.
  if (fraction.length > decimals) return 'excess_decimals';
  const amount = Number(whole.replace(/\D/g, '') + fraction.padEnd(decimals, '0'));
  if (amount > MAX_AMOUNT) return 'huge_amount';
  return amount > 0 ? amount : 'no_amount';
}
