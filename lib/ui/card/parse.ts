import { normalizeDigits } from '@/lib/domain/digits';
import { passesLuhn } from '@/lib/domain/luhn';

export interface Brand {
  id: string;
  name: string;
  prefix: RegExp;
  lengths: number[];
  cvcLength: number;
}

const BRANDS: Brand[] = [
  { id: 'visa', name: 'Visa', prefix: /^4/, lengths: [16, 13, 19], cvcLength: 3 },
  { id: 'mastercard', name: 'Mastercard', prefix: /^(5[1-5]|2[2-7])/, lengths: [16], cvcLength: 3 },
  { id: 'amex', name: 'Amex', prefix: /^3[47]/, lengths: [15], cvcLength: 4 },
];

const MIN_NUMBER_DIGITS = 12;
const MAX_NUMBER_DIGITS = 19;
const MAX_YEARS_AHEAD = 20;
const MAX_NAME_CHARACTERS = 100;

export interface Card {
  number: string;
  month: number;
  year: number;
  cvc: string;
  name: string;
}

export type CardField = 'number' | 'expiry' | 'cvc' | 'name';
export type CardText = Record<CardField, string>;

type CardError =
  | 'number_missing'
  | 'number_length'
  | 'number_invalid'
  | 'expiry_invalid'
  | 'expiry_past'
  | 'cvc_three'
  | 'cvc_four'
  | 'name_missing'
  | 'name_long'
  | 'name_is_card'
  | 'name_latin';

/** What a provider asks of the name, beyond what all do. */
export type NameRule = (name: string) => CardError | null;

type ParsedCard = { card: Card } | { errors: [CardField, CardError][] };

export function digitsOf(text: string): string {
  return normalizeDigits(text).replace(/\D/g, '');
}

export function brandOf(number: string): Brand | undefined {
  const digits = digitsOf(number);
  return BRANDS.find(({ prefix }) => prefix.test(digits));
}

/** A provider's id for a brand, as people write it. */
export function brandName(id: string): string {
  return BRANDS.find((brand) => brand.id === id)?.name ?? id;
}

/** Groups the digits as they are printed on the card. Nothing is cut off, so a bad paste stays visible. */
export function formatNumber(text: string): string {
  const digits = digitsOf(text);
  return brandOf(digits)?.id === 'amex'
    ? [digits.slice(0, 4), digits.slice(4, 10), digits.slice(10)].filter(Boolean).join(' ')
    : digits.replace(/\d{4}(?=\d)/g, '$& ');
}

/** "428", "4/28" and "04-28" all become "04 / 28". A browser's "2028-04" becomes "04 / 2028". */
export function formatExpiry(text: string): string {
  const typed = normalizeDigits(text)
    .trim()
    .replace(/^(20\d\d)\D+(\d\d?)$/, '$2/$1');
  const digits = digitsOf(/^([2-9]|1\D)/.test(typed) ? `0${typed}` : typed);
  return digits.length > 2 ? `${digits.slice(0, 2)} / ${digits.slice(2)}` : digits;
}

/** Keeps a card number that was typed into the wrong box from being stored as a name or an email. */
export function looksLikeCardNumber(text: string): boolean {
  const runs = normalizeDigits(text).match(/\d[\d\s._-]*/g) ?? [];
  return runs.map(digitsOf).some((digits) => digits.length > MIN_NUMBER_DIGITS);
}

function numberError(number: string): CardError | null {
  if (!number) return 'number_missing';
  const { length } = number;
  const fits =
    brandOf(number)?.lengths.includes(length) ?? (length >= MIN_NUMBER_DIGITS && length <= MAX_NUMBER_DIGITS);
  if (!fits) return 'number_length';
  return passesLuhn(number) ? null : 'number_invalid';
}

function expiryError(month: number, year: number, now: Date): CardError | null {
  if (!(month >= 1 && month <= 12 && year <= now.getUTCFullYear() + MAX_YEARS_AHEAD)) return 'expiry_invalid';
  // A card lasts to the end of its month in every time zone, so it gets the first day of the next as well.
  return Date.UTC(year, month, 2) <= now.getTime() ? 'expiry_past' : null;
}

function cvcError(cvc: string, number: string): CardError | null {
  const length = brandOf(number)?.cvcLength ?? 3;
  if (cvc.length === length) return null;
  return length === 4 ? 'cvc_four' : 'cvc_three';
}

function nameError(name: string): CardError | null {
  if (!name) return 'name_missing';
  if (looksLikeCardNumber(name)) return 'name_is_card';
  return name.length > MAX_NAME_CHARACTERS ? 'name_long' : null;
}

/** Reads the four boxes, in any script's digits. `now` is the server's time: a phone's may be years out. */
export function parseCard(text: CardText, now: Date, nameRule?: NameRule): ParsedCard {
  const [, month, year] = formatExpiry(text.expiry).match(/^(\d\d) \/ (?:20)?(\d\d)$/) ?? [];
  const card = {
    number: digitsOf(text.number),
    month: Number(month),
    year: 2000 + Number(year),
    cvc: digitsOf(text.cvc),
    name: text.name.trim(),
  };
  const checks: [CardField, CardError | null][] = [
    ['number', numberError(card.number)],
    ['expiry', expiryError(card.month, card.year, now)],
    ['cvc', cvcError(card.cvc, card.number)],
    ['name', nameError(card.name) ?? nameRule?.(card.name) ?? null],
  ];
  const errors = checks.filter((check): check is [CardField, CardError] => check[1] !== null);
  return errors.length > 0 ? { errors } : { card };
}
