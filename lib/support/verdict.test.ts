import { expect, test } from 'vitest';
import { presentCheckout } from '@/lib/contract/present';
import { CHALLENGED, charging, DECLINED, held, paid, Story, UNKNOWN } from '@/lib/domain/decide.fixtures';
import { LOCALES } from '@/lib/domain/locale';
import { eventText } from './event-text';
import { readOutText, verdictText } from './verdict';

const refunding = () => paid().do({ type: 'refund', amount: 300 });

const STORIES = [
  ['untouched', new Story(), 'No', 'Nothing has been taken so far.', 'has not reached us so far'],
  ['sent', charging(), 'Not known yet', 'SAR 10.00 may have been taken.', 'don’t pay again'],
  ['unanswered', charging().hears('send', UNKNOWN), 'Not known yet', 'may have been taken', 'don’t pay again'],
  ['resent', charging().resent(), 'Not known yet', 'may have been taken', 'don’t pay again'],
  [
    'with the bank',
    charging().hears('send', CHALLENGED),
    'Not known yet',
    'may have been',
    'confirm it with your bank',
  ],
  ['declined', charging().hears('send', DECLINED), 'No', 'can still be made', 'You were not charged.'],
  [
    'declined with a hold',
    charging().hears('send', { ...DECLINED, holdPossible: true }),
    'No',
    'may still show the amount',
    'may show the amount as pending',
  ],
  ['held', held(), 'Held', 'It has not been taken.', 'held on your card'],
  ['being captured', held().do({ type: 'capture', amount: 400 }), 'Not known yet', 'may have been', 'don’t pay again'],
  [
    'partly captured',
    held().do({ type: 'capture', amount: 400 }).hearsYes(),
    'Yes',
    'SAR 4.00 was',
    'SAR 4.00 to Shop',
  ],
  ['released', held().do({ type: 'cancel' }).hearsYes(), 'No', 'may still show the amount', 'You were not charged.'],
  ['paid', paid(), 'Yes', 'SAR 10.00 was taken, once.', 'You were charged once.'],
  ['being refunded', refunding(), 'Yes', 'SAR 3.00 is not confirmed yet', 'confirming a refund of SAR 3.00'],
  ['refunded', refunding().hearsYes(), 'Yes', 'SAR 3.00 has been refunded', 'SAR 3.00 has been sent back'],
];

const plain = (text) => text.replace(/[\u2066-\u2069]/g, '').replaceAll('\u00a0', ' ');

test.each(STORIES)('a payment that is %s claims only what is known', (_, story, answer, detail, readOut) => {
  const standing = { payment: story.payment, checkout: presentCheckout(story.payment, story.traits, story.now) };
  expect(verdictText(standing, 'en').answer).toBe(answer);
  expect(plain(verdictText(standing, 'en').detail)).toContain(detail);
  expect(plain(readOutText(standing, 'Shop', 'en'))).toContain(readOut);
  expect(readOutText(standing, 'المتجر', 'ar')).not.toMatch(/[a-z{}]/);
});

test.each(LOCALES)('every event of those payments is a whole sentence in %s', (locale) => {
  const events = STORIES.flatMap(([, story]) => story.decisions.flatMap(({ changes }) => changes?.events ?? []));
  expect(new Set(events.map(({ type }) => type)).size).toBeGreaterThanOrEqual(10);
  for (const event of events) {
    const { sentence } = eventText(event, { currency: 'SAR' }, locale);
    expect(sentence).toMatch(/\.$/);
    expect(sentence).not.toMatch(locale === 'ar' ? /[a-z{}]/ : /[{}]|\w\.[a-z]|undefined/);
  }
});
