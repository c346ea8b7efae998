import { MAX_AMOUNT } from '@/lib/domain/money';

export type DecimalMark = 'point' | 'comma';

/** Each way that a cell can be read, under the convention that reads it so. */
export type Readings<Convention extends string> = Partial<Record<Convention, number>>;

const SIGNED = /^(?:\((.+)\)|-(.+)|(.+)-|\+?(.+))$/;
const FIGURES: Record<DecimalMark, RegExp> = {
  point: /^(\d*|[1-9]\d{0,2}(?:[,']\d{2,3})*[,']\d{3})(?:\.(\d+))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:[.']\d{3})+)(?:,(\d+))?$/,
};
/** A spreadsheet keeps fifteen digits. Any after them are the noise of its binary fractions. */
const STORED_DIGITS = 15;
const MAX_DIGITS = 40;

/** NaN if it has a fraction of a minor unit, or is beyond any amount. */
function toMinorUnits(whole: string, fraction: string, decimals: number): number {
  const amount = Number(whole + fraction.slice(0, decimals).padEnd(decimals, '0'));
  return amount > MAX_AMOUNT || /[1-9]/.test(fraction.slice(decimals)) ? Number.NaN : amount;
}

export function readAmount(text: string, currency: string, decimals: number): Readings<DecimalMark> {
  const plain = text
    .replace(currency, '')
    .replace(/[\s\p{Sc}]/gu, '')
    .replace(/[−–]/, '-')
    .replace(/[٬’]/g, "'");
  const [, bracketed, led, trailed, unsigned] = SIGNED.exec(plain) ?? [];
  const figure = bracketed ?? led ?? trailed ?? unsigned;
  const read = (mark: DecimalMark, symbol: string): number | undefined => {
    const [, whole, fraction = ''] = (figure && FIGURES[mark].exec(figure.replace('٫', symbol))) || [];
    if (whole === undefined) return undefined;
    const amount = toMinorUnits(whole.replace(/\D/g, ''), fraction, decimals);
    return unsigned ? amount : 0 - amount;
  };
  return { point: read('point', '.'), comma: read('comma', ',') };
}

/** From a workbook's own digits, such as 18.600000000000001 or 1.5E-2. NaN if they are no amount. */
export function readStoredAmount(stored: string, decimals: number): number {
  const [, sign, whole, fraction = '', exponent = '0'] =
    /^(-?)(\d+)(?:\.(\d+))?(?:e([+-]?\d{1,2}))?$/i.exec(stored) ?? [];
  if (whole === undefined || stored.length > MAX_DIGITS) return Number.NaN;
  const exact = BigInt(whole + fraction);
  const noise = 10n ** BigInt(Math.max(0, String(exact).length - STORED_DIGITS));
  const digits = ((exact + noise / 2n) / noise) * noise;
  const places = fraction.length - Number(exponent);
  const padded = String(digits * 10n ** BigInt(Math.max(0, -places))).padStart(places + 1, '0');
  const point = padded.length - Math.max(0, places);
  const amount = toMinorUnits(padded.slice(0, point), padded.slice(point), decimals);
  return sign ? 0 - amount : amount;
}
