import { normalizeDigits } from './digits';

export const REFERENCE_LENGTH = 12;

// Damm's quasigroup of order 10. It catches any one wrong digit and any swap of neighbours.
export const DAMM_TABLE = [
  '0317598642',
  '7092154863',
  '4206871359',
  '1750983426',
  '6123045978',
  '3674209581',
  '5869720134',
  '8945362017',
  '9438617205',
  '2581436790',
].join('');

function dammDigit(digits: string): number {
  let interim = 0;
  for (const digit of digits) interim = Number(DAMM_TABLE[interim * 10 + Number(digit)]);
  return interim;
}

/** Completes eleven random digits with their check digit. */
export function referenceFrom(randomDigits: string): string {
  return randomDigits + dammDigit(randomDigits);
}

/** "482173059164" as it is shown and said: "482 173 059 164". */
export function groupReference(reference: string): string {
  return reference.replace(/\d{3}(?=\d)/g, '$& ');
}

export type ParsedReference =
  | { kind: 'valid'; reference: string }
  | { kind: 'mistyped'; digits: string }
  | { kind: 'wrong_length'; digits: string }
  | { kind: 'not_digits' };

/** Reads a reference in any script's digits, with any spacing or punctuation between them. */
export function parseReference(text: string): ParsedReference {
  const digits = normalizeDigits(text).replace(/[\s\p{P}\u2212\u0640]/gu, '');
  if (!/^\d+$/.test(digits)) return { kind: 'not_digits' };
  if (digits.length !== REFERENCE_LENGTH) return { kind: 'wrong_length', digits };
  return dammDigit(digits) === 0 ? { kind: 'valid', reference: digits } : { kind: 'mistyped', digits };
}
