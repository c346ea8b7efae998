import { expect, test } from 'vitest';
import { NOTICE_KINDS } from '@/lib/domain/announcement';
import { LOCALES } from '@/lib/domain/locale';
import { type NoticeFacts, noticeText } from './notice-text';

const FACTS: NoticeFacts = {
  kind: 'attempt_failed',
  merchant: { name: 'Bayt Roasters', nameAr: 'محمصة البيت' },
  amount: 18_600,
  currency: 'KWD',
  reference: '482173059164',
  statusUrl: 'https://pay.example.com/pay/token',
  status: 'open',
  failureCode: 'card_declined',
  holdPossible: true,
  lateMoney: null,
};

test.each(LOCALES)('every kind has a text of its own in %s, with the facts', (locale) => {
  const texts = NOTICE_KINDS.map((kind) => noticeText({ ...FACTS, kind }, locale).text);

  expect(new Set(texts).size).toBe(NOTICE_KINDS.length);
  for (const text of texts) {
    expect(text).toContain('18.600');
    expect(text).toContain(locale === 'ar' ? 'محمصة البيت' : 'Bayt Roasters');
    expect(text).toContain(locale === 'ar' ? '\u2066482 173 059 164\u2069' : ' 482 173 059 164');
    expect(text.split('\n').at(-1)).toBe(FACTS.statusUrl);
  }
});

test('a failed attempt is still true for someone who has paid since', () => {
  expect(noticeText(FACTS, 'en').text.split('\n')[0]).toBe(
    'An attempt to pay KWD 18.600 to Bayt Roasters did not go through. Your bank declined this payment. ' +
      'That attempt was not charged. Your bank may show the amount as pending for a few days before releasing it. ' +
      'If you have paid since, there is nothing to do. If not: Use another card, or ask your bank.',
  );
});

test('a late hold is not called a charge', () => {
  const textAfter = (lateMoney: NoticeFacts['lateMoney']) =>
    noticeText({ ...FACTS, kind: 'late_money', lateMoney }, 'en').text;

  expect(textAfter('held')).toContain('put a hold of KWD 18.600 on your card');
  expect(textAfter('taken')).toContain('took KWD 18.600 from your card');
});

test('an Arabic name in an English subject does not reverse the reference after it', () => {
  const { subject } = noticeText({ ...FACTS, kind: 'receipt', merchant: { name: 'البيت', nameAr: null } }, 'en');

  expect(subject).toBe('Payment received · \u2068البيت\u2069 · 482 173 059 164');
});

test('a Latin symbol stays in one piece in Arabic', () => {
  expect(noticeText({ ...FACTS, currency: 'USD' }, 'ar').text).toContain('186.00\u00a0\u2066US$\u2069');
});
