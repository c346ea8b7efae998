/** Decimal places by ISO 4217. `Intl` disagrees for some currencies, so it is never asked. */
export const CURRENCY_DECIMALS = {
  AED: 2,
  AUD: 2,
  BHD: 3,
  CAD: 2,
  CHF: 2,
  EGP: 2,
  EUR: 2,
  GBP: 2,
  IQD: 3,
  JOD: 3,
  JPY: 0,
  KRW: 0,
  KWD: 3,
  MAD: 2,
  OMR: 3,
  QAR: 2,
  SAR: 2,
  TND: 3,
  TRY: 2,
  USD: 2,
} as const;

export type Currency = keyof typeof CURRENCY_DECIMALS;

export const CURRENCIES = Object.keys(CURRENCY_DECIMALS) as [Currency, ...Currency[]];

/** In minor units: twelve digits, the most that a card network's amount field carries. */
export const MAX_AMOUNT = 999_999_999_999;

/** 18600 KWD is "18.600". Built from the digits, so that no float ever holds money. */
export function toDecimalString(amount: number | bigint, currency: Currency): `${number}` {
  const decimals = CURRENCY_DECIMALS[currency];
  const digits = String(amount < 0 ? -amount : amount).padStart(decimals + 1, '0');
  const unsigned = decimals === 0 ? digits : `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
  return `${amount < 0 ? '-' : ''}${unsigned}` as `${number}`;
}
