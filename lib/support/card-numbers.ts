import { normalizeDigits } from '@/lib/domain/digits';
import { passesLuhn } from '@/lib/domain/luhn';

/** Groups of digits that stand apart from letters, so that the inside of a UUID is not one. */
const DIGIT_GROUPS = /(?<![\w-])\d[\d\s./-]*\d(?![\w-])/g;
/** The card networks' ranges and lengths. They leave out timestamps, which merchants use as order ids. */
const ISSUED = /^(?:4\d{12}|3\d{13,14}|2[2-7]\d{14,17}|[3-689]\d{15,18})$/;
const MAX_CARD_DIGITS = 19;
/** Longer than a reference with one digit too many. */
const CARD_LIKE_DIGITS = 14;

/** Every number in the text, and each run of its leading groups: an expiry date often follows a card number. */
function numbersIn(text: string): string[] {
  return (normalizeDigits(text).match(DIGIT_GROUPS) ?? []).flatMap((run) =>
    run.split(/\D+/, MAX_CARD_DIGITS).map((_, last, groups) => groups.slice(0, last + 1).join('')),
  );
}

export function holdsCardNumber(text: string): boolean {
  return numbersIn(text).some((digits) => ISSUED.test(digits) && passesLuhn(digits));
}

/** A card number with one wrong digit fails its check, and still must not be shown again. */
export function resemblesCardNumber(text: string): boolean {
  return numbersIn(text).some((digits) => digits.length >= CARD_LIKE_DIGITS);
}
