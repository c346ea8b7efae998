import { phone } from '@/lib/contract/requests';

/** As many as `payments_by_phone` holds. */
export const PHONE_ENDING_DIGITS = 6;
/** No country's code begins another's, so its first digits tell whether it has one, two or three. */
const COUNTRY_CODE =
  '(?:[17]|2[07]|3[0-469]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58]|(?:2[1-689]|3[578]|42|5[09]|6[7-9]|8[035789]|9[679])\\d)';
const COUNTRY_AND_REST = new RegExp(`^(${COUNTRY_CODE})0?(\\d+)$`);
/** With this many digits and no leading zero, a number may be an international one that lacks its plus. */
const UNMARKED_INTERNATIONAL_DIGITS = 11;

export interface PhoneSpellings {
  ending: string;
  /** A regular expression for every way that the number may have been stored. */
  pattern: string;
  hasPlus: boolean;
}

function spelled(country: string, national: string): string {
  return `((\\+|00)?${country})?0?${national}`;
}

/** A number with its country finds that country's and the bare ones. A bare number finds any country's. */
export function phoneSpellings(typed: string): PhoneSpellings | null {
  const number = phone.safeParse(typed.replace(/^tel:/i, '').replace(/[\p{Pd}/]/gu, '')).data;
  if (!number) return null;
  const digits = number.replace(/^\+?0*/, '');
  if (digits.length < PHONE_ENDING_DIGITS) return null;
  const isInternational = /^(\+|00)/.test(number);
  const mayHaveCountry = isInternational || (number === digits && digits.length >= UNMARKED_INTERNATIONAL_DIGITS);
  const [, country, national] = (mayHaveCountry && COUNTRY_AND_REST.exec(digits)) || [];
  const spellings = [
    ...(country && national ? [spelled(country, national)] : []),
    ...(isInternational ? [] : [spelled(COUNTRY_CODE, digits)]),
  ];
  return {
    ending: digits.slice(-PHONE_ENDING_DIGITS),
    pattern: `^(${spellings.join('|')})$`,
    hasPlus: number.startsWith('+'),
  };
}
