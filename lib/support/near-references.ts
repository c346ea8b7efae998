import { groupReference, parseReference, REFERENCE_LENGTH } from '@/lib/domain/reference';

/** How the digits that were typed differ from a reference. */
export type Slip = 'groups_reversed' | 'digits_swapped' | 'wrong_digit' | 'missing_digit' | 'extra_digit';

const DIGITS = [...'0123456789'];

function* corrections(digits: string): Generator<[string, Slip]> {
  // Right-to-left text that does not isolate a reference shows its groups in the opposite order.
  yield [groupReference(digits).split(' ').reverse().join(''), 'groups_reversed'];
  for (let at = 0; at <= digits.length; at++) {
    const [before, after] = [digits.slice(0, at), digits.slice(at)];
    yield [before + after.charAt(1) + after.charAt(0) + after.slice(2), 'digits_swapped'];
    yield [before + after.slice(1), 'extra_digit'];
    for (const digit of DIGITS) {
      yield [before + digit + after, 'missing_digit'];
      if (after) yield [before + digit + after.slice(1), 'wrong_digit'];
    }
  }
}

/** The valid references that are one slip away. The check digit leaves about a dozen. */
export function nearReferences(digits: string): Map<string, Slip> {
  const near = new Map<string, Slip>();
  if (Math.abs(digits.length - REFERENCE_LENGTH) > 1) return near;
  for (const [candidate, slip] of corrections(digits)) {
    if (candidate !== digits && parseReference(candidate).kind === 'valid') near.set(candidate, slip);
  }
  return near;
}
