import type { Misbehaviour } from './faults';
import type { Card, DeclineCode } from './records';
import type { Store } from './store';

export interface Source {
  /** The test card that behaves the same way. */
  number?: string;
  decline?: DeclineCode;
  challenge?: true;
  /** Strikes the first send of each key. */
  fault?: Misbehaviour;
  /** Every reply about the charge gives a wrong amount. */
  misreports?: true;
}

/** Longer than a checkout keeps its customer waiting, and shorter than a call's deadline. */
const SLOW_MS = 7_000;
/** Long enough for a person to read "verifying". */
const BRIEFLY_MS = 1_000;
const LATE_MS = 3_000;

/** The sources that can be charged any number of times, without a browser. */
export const SOURCES: ReadonlyMap<string, Source> = new Map<string, Source>([
  ['tok_ok', { number: '4242424242424242' }],
  ['tok_mastercard', { number: '5555555555554444' }],
  ['tok_mada', { number: '4464040000000007' }],
  ['tok_3ds', { number: '4000000000003220', challenge: true }],
  ['tok_declined', { number: '4000000000000002', decline: 'card_declined' }],
  ['tok_insufficient_funds', { number: '4000000000009995', decline: 'insufficient_funds' }],
  ['tok_expired', { number: '4000000000000069', decline: 'expired_card' }],
  ['tok_incorrect_cvc', { number: '4000000000000127', decline: 'incorrect_cvc' }],
  ['tok_stolen', { number: '4000000000009979', decline: 'stolen_card' }],
  ['tok_slow', { number: '4000000000000077', fault: { type: 'delay_before', ms: SLOW_MS } }],
  ['tok_reply_lost', { number: '4000000000000119', fault: { type: 'not_found', ms: BRIEFLY_MS } }],
  ['tok_slow_reply', { fault: { type: 'delay_after', ms: SLOW_MS } }],
  ['tok_drop_before', { fault: { type: 'drop_before' } }],
  ['tok_drop_after', { fault: { type: 'drop_after' } }],
  ['tok_error_before', { fault: { type: 'error_before' } }],
  ['tok_error_after', { fault: { type: 'error_after' } }],
  ['tok_garbage', { fault: { type: 'garbage' } }],
  ['tok_trickle', { fault: { type: 'trickle', ms: SLOW_MS } }],
  ['tok_never_ends', { fault: { type: 'never_ends' } }],
  ['tok_late', { fault: { type: 'late', ms: LATE_MS } }],
  ['tok_wrong_amount', { misreports: true }],
]);

const SOURCE_BY_NUMBER = new Map([...SOURCES].map(([name, { number }]) => [number, name]));

// mada cards are co-badged, so their ranges lie inside Visa's and Mastercard's and are tried first.
const BRANDS: [string, RegExp][] = [
  ['mada', /^(446404|440647|440795|588845|588850|968201)/],
  ['visa', /^4/],
  ['mastercard', /^(5[1-5]|2[2-7])/],
  ['amex', /^3[47]/],
];

/** Any card that is not a test card is declined, so that nobody takes the sandbox for the real thing. */
export function cardFromNumber(number: string): Card {
  return {
    brand: BRANDS.find(([, prefix]) => prefix.test(number))?.[0] ?? 'unknown',
    last4: number.slice(-4),
    behavesAs: SOURCE_BY_NUMBER.get(number) ?? 'tok_declined',
  };
}

const REUSABLE_CARDS = new Map(
  [...SOURCES].map(([name, { number }]) => [name, { ...cardFromNumber(number ?? '4242'), behavesAs: name }]),
);

export const ORDINARY_CARD = cardFromNumber('4242424242424242');

/** The card behind a reusable source, or behind a token that has not been spent. */
export function findCard(store: Store, source: string): Card | undefined {
  return REUSABLE_CARDS.get(source) ?? store.unspentToken(source);
}

export function behaviourOf(card: Card): Source {
  return SOURCES.get(card.behavesAs) ?? {};
}
