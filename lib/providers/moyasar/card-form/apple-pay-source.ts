export const APPLE_PAY = 'apple_pay';

const PREFIX = 'tok_applepay_';

/** Apple's token is JSON, in any script. As a source it is one word, with the prefix that logs know to hide. */
export function sourceOfPaymentToken(json: string): string {
  return PREFIX + btoa(String.fromCharCode(...new TextEncoder().encode(json)));
}

/** For the server. Whatever is not a token comes out as text that Moyasar refuses. */
export function paymentTokenOf(source: string): string {
  return Buffer.from(source.slice(PREFIX.length), 'base64').toString();
}
