import { describe, expect, it } from 'vitest';
import { FAILURE_CODES, NEXT_STEP_AFTER } from '@/lib/domain/failure';
import { LOCALES } from '@/lib/domain/locale';
import { CURRENCIES } from '@/lib/domain/money';
import { isUnresolved, PAYMENT_STATUSES } from '@/lib/domain/status';
import { preferredLocale } from './accept-language';
import { compileMessages } from './compile';
import { compiledTranslator } from './compiled';
import { customerText } from './customer-text';
import { formatFigure, formatMoney, formatTime } from './format';
import { checkoutMessages, checkoutTranslator } from './messages/checkout';

it.each([
  ['ar-SA,ar;q=0.9,en;q=0.8', 'ar'],
  ['fr, ar-EG;q=0.5, en;q=0.4', 'ar'],
  ['ar;q=0.2, en-US', 'en'],
  ['fr', 'en'],
  [';;q=,', 'en'],
  [null, 'en'],
])('answers Accept-Language %j in %s', (header, locale) => expect(preferredLocale(header)).toBe(locale));

it('formats money with ISO decimals and ASCII digits', () => {
  expect(formatMoney(18_600, 'KWD', 'en')).toBe('KWD\u00a018.600');
  expect(formatMoney(18_600, 'IQD', 'ar')).toContain('18.600');
  expect(formatFigure(500, 'JPY', 'ar')).toBe('500');
  expect(formatFigure(999_999_999_999, 'SAR', 'ar')).toBe('9,999,999,999.99');
});

it.each(CURRENCIES)('keeps the sign on the figure and the symbol of %s in one piece, in Arabic', (currency) => {
  // Right to left as a whole, a minus that is held left to right, then a symbol that cannot be reordered.
  const figure = /^\u200f(\u200e-)?[\d,.]+\u00a0/;
  const symbol = /^(\u2066[A-Z]+\p{Sc}?\u2069|\p{Sc}|[\p{Script=Arabic}.]+\u200f)$/u;
  for (const amount of [123_456, -3_000]) {
    const text = formatMoney(amount, currency, 'ar');
    expect(text.replace(figure, '')).toMatch(symbol);
    expect(text).toContain(formatFigure(amount, currency, 'ar'));
    expect(formatMoney(amount, currency, 'en')).not.toMatch(/\p{Cf}/u);
  }
});

it('formats a time in the given zone, on the Gregorian calendar', () => {
  expect(formatTime('2027-01-04T22:30:00Z', 'dateTime', 'ar', 'Asia/Riyadh')).toMatch(/^5 يناير 2027.*01:30.*\+3/);
});

it('has Arabic’s dual and plural', () => {
  const t = checkoutTranslator('ar');
  expect([2, 5, 15].map((minutes) => t('bank.timeLeft', { minutes }))).toEqual([
    'أمامك دقيقتان للتأكيد.',
    'أمامك 5 دقائق للتأكيد.',
    'أمامك 15 دقيقة للتأكيد.',
  ]);
});

describe.each(LOCALES)('what the customer is told in %s', (locale) => {
  const t = checkoutTranslator(locale);
  const failureOf = (code: (typeof FAILURE_CODES)[number], hold_possible = false) => ({
    code,
    next_step: NEXT_STEP_AFTER[code],
    hold_possible,
  });

  it('has no verdict while the outcome is unknown, whatever an earlier attempt did', () => {
    for (const status of PAYMENT_STATUSES.filter(isUnresolved)) {
      const { tone, sentence } = customerText({ status, failure: failureOf('card_declined') }, t);
      expect(tone).toBe('pending');
      expect(sentence).not.toContain(t('notCharged'));
    }
  });

  it('has a reason of its own for every failure, and warns of a hold only where one may remain', () => {
    const sentences = FAILURE_CODES.map(
      (code) => customerText({ status: 'open', failure: failureOf(code) }, t).sentence,
    );
    expect(new Set(sentences).size).toBe(FAILURE_CODES.length);
    expect(sentences.join()).not.toContain(t('holdPossible'));
    const held = customerText({ status: 'open', failure: failureOf('not_completed', true) }, t);
    expect(held.sentence).toContain(t('holdPossible'));
  });

  it('is the same from compiled messages as from next-intl', () => {
    const compiled = compileMessages(checkoutMessages(locale));
    const inBrowser = compiledTranslator(locale, compiled);
    const plainKeys = Object.keys(compiled).filter((key) => !t.raw(key).includes('<'));
    expect(plainKeys).toContain('card.errors.number_missing');
    for (const count of [0, 1, 2, 5, 15]) {
      const values = { minutes: count, seconds: count, quantity: '2', status: 'S', merchant: 'M', title: 'T' };
      expect(plainKeys.map((key) => inBrowser(key, values))).toEqual(plainKeys.map((key) => t(key, values)));
    }
  });

  it('tells a full refund from a partial one', () => {
    const told = (amount_refunded: number) =>
      customerText({ status: 'succeeded', failure: null, amount_captured: 100, amount_refunded }, t).sentence;
    expect([told(40), told(100)]).toEqual([t('status.partly_refunded.sentence'), t('status.refunded.sentence')]);
  });
});
