const HIDDEN = '[hidden]';

const SENSITIVE = new RegExp(
  [
    // A URL can hold a password before its host, and a token after it.
    String.raw`\b[a-z]{2,12}://\S+`,
    String.raw`[^\s@<>"'(]{1,64}@[^\s@<>"')]+`,
    String.raw`\bBearer \S+`,
    String.raw`\b(?:tok|token|whsec|sk|marra_live|marra_sandbox)_[\w+/=-]+`,
    // A payment's token.
    String.raw`\bt_[0-9a-f]{20,}`,
    // A card number, which stands apart from letters as the inside of an id does not.
    String.raw`(?<![\w-])\d(?:[ -]?\d){13,18}(?![\w-])`,
  ].join('|'),
  'g',
);

/** For text that we did not write: hides URLs, email addresses, keys, tokens and card numbers. */
export function redact(text: string): string {
  return text.replace(SENSITIVE, HIDDEN);
}
