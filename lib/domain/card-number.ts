import { normalizeDigits } from './digits';
import { passesLuhn } from './luhn';

/** In one run, or grouped as it is printed. Not inside an id, a decimal fraction or a longer run of groups. */
const WRITTEN = /(?<![\w-]|\d\.)(?:\d{15,16}|(?<!\d\d )\d{4}([ .-])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{5}))(?![\w-])/g;
/** American Express; then Visa, Mastercard, mada, JCB, Discover and UnionPay. */
const ISSUED = /^(?:3[47]\d{13}|(?=\d{16}$)(?:[45]|2[2-7]|35|6[0235]|968)\d+)$/;

/**
 * For text that a merchant's program sends. A false alarm there costs a sale, so this is narrower than the check on
 * what an operator types, who can simply write it another way.
 */
export function spellsCardNumber(text: string): boolean {
  if (text.length < 15) return false;
  return (normalizeDigits(text).match(WRITTEN) ?? [])
    .map((written) => written.replace(/\D/g, ''))
    .some((digits) => ISSUED.test(digits) && passesLuhn(digits));
}
