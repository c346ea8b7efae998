import { expect, test } from 'vitest';
import { entryFacts } from './entry-facts';

const merchant = { id: 'mer_1', name: 'support', nameAr: null };

test.each([
  { status: 'verifying', has: 'open_case', from: '2027-01-01' },
  { as: 'failed', answer: 'absent' },
  { verdict: 'not_proven' },
  { logo: 'replace', shared: false },
  { hint: '1234', successor: '5678', grace: 'week' },
  { from: 'support', to: 'admin' },
  { amount: 18_600, currency: 'KWD', direction: 'out' },
  { reason: 'refused', code: 'backup' },
])('%j has no English in Arabic', (detail) => {
  const facts = entryFacts({ detail }, 'ar');
  expect(facts).toHaveLength(Object.keys(detail).filter((name) => name !== 'currency').length);
  expect(facts.join()).not.toMatch(/[a-z]/i);
});

test('what a person wrote is not taken for one of our words, and an export names its merchant', () => {
  expect(entryFacts({ subject: 'backup', merchant, detail: { merchant: merchant.id } }, 'en')).toEqual([
    ['Concerning', 'backup'],
    ['Merchant', 'support'],
  ]);
});
