const ARABIC_DIGITS = /[٠-٩۰-۹]/g;
// Direction marks and zero-width characters ride along when text is copied out of an Arabic page.
const INVISIBLE_MARKS = /[\u061c\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]/g;

/** Typed or pasted text with Arabic-Indic and Persian digits as ASCII, and no invisible marks. */
export function normalizeDigits(text: string): string {
  // Both Unicode ranges start at a multiple of sixteen, so the low four bits are the digit.
  return text.replace(INVISIBLE_MARKS, '').replace(ARABIC_DIGITS, (digit) => String(digit.charCodeAt(0) & 0xf));
}
