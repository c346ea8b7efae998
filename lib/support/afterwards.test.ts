import { describe, expect, test } from 'vitest';
import { presentCheckout } from '@/lib/contract/present';
import { charging, DECLINED, paid, UNKNOWN } from '@/lib/domain/decide.fixtures';
import { HOUR_MS } from '@/lib/domain/limits';
import { LOCALES } from '@/lib/domain/locale';
import { customerText } from '@/lib/i18n/customer-text';
import { checkoutTranslator } from '@/lib/i18n/messages/checkout';
import { caseText } from './case-text';
import { eventText } from './event-text';
import { readOutText, verdictText } from './verdict';

/** The first attempt is declined, `meanwhile` happens, and then the provider says yes to it. */
function late(meanwhile = (story) => story, kind = 'succeeded') {
  const story = charging().hears('send', DECLINED);
  const yes = story.yes(kind);
  return meanwhile(story).hears('lookup', yes, story.payment.operations[0]);
}

function inspected(story, moved, disputes = []) {
  const movements = moved.map(([kind, providerId, amount]) => ({
    kind,
    providerId,
    amount,
    currency: 'SAR',
    at: story.now,
  }));
  return story.hears('inspect', { kind: 'activity', movements, disputes }, story.payment.operations[0]);
}

function disputed(status) {
  return inspected(paid(), [['dispute', 'dp_1', 400]], [{ providerId: 'dp_1', amount: 400, status }]);
}

function refundCameBack() {
  const story = paid().do({ type: 'refund', amount: 300 }).hearsYes();
  return inspected(story, [['refund_failure', story.operation.providerId, 300]]);
}

const paidSince = (story) => story.attempt().hearsYes();
const canceled = (story) => story.do({ type: 'cancel' });

const LATE = [
  ['on its way back', late(), 'Yes, by mistake', 'is being sent back', 'We are sending it back', 'We are returning it'],
  ['returned', late().hearsYes(), 'Given back', 'has been sent back', 'We have sent it back', 'We have returned it'],
  ['not returnable', late().hears('send', DECLINED), 'Yes, by mistake', 'is owed it', 'we owe it', 'by mistake'],
  ['held', late(undefined, 'authorized'), 'Held by mistake', 'being released', 'releasing it', 'We are returning it'],
  ['released', late(undefined, 'authorized').hearsYes(), 'Given back', 'been released', 'released it', 'returned it'],
  ['on a closed payment', late(canceled), 'Yes, by mistake', 'closed unpaid', 'by mistake', 'by mistake'],
  ['beside a payment', late(paidSince), 'Yes', 'was taken for this payment', 'went through', 'by mistake'],
  ['beside an unknown', late((story) => story.attempt()), 'Not known yet', 'by mistake', 'by mistake', 'by mistake'],
];

const OTHERS = [
  ['reversed', inspected(paid(), [['reversal', 'rv_1', 1000]]), 'reversed SAR 10.00', 'reversed', 'was reversed'],
  ['partly reversed', inspected(paid(), [['reversal', 'rv_1', 100]]), 'reversed SAR 1.00', 'reversed', 'Part of'],
  ['in dispute', disputed('open'), 'SAR 4.00 is in dispute', 'is with your bank', 'Payment received'],
  ['won', disputed('won'), 'was won', 'for the merchant', 'Payment received'],
  ['lost', disputed('lost'), 'was lost', 'in your favour', 'Payment received'],
  ['refunded elsewhere', inspected(paid(), [['refund', 're_1', 300]]), 'has been refunded', 'sent back', 'Part of'],
  ['refunded in vain', refundCameBack(), 'SAR 3.00 was sent back by the bank', 'did not reach', 'Payment received'],
  [
    'overdue',
    charging().hears('send', UNKNOWN).wait(HOUR_MS).check(),
    'may have been',
    'don’t pay',
    'A person on our team is checking it. You may have been charged',
  ],
];

function told({ payment, traits, now }, locale = 'en') {
  const standing = { payment, checkout: presentCheckout(payment, traits, now) };
  const { headline, sentence } = customerText(standing.checkout, checkoutTranslator(locale));
  const { answer, detail } = verdictText(standing, locale);
  const texts = [answer, detail, readOutText(standing, 'متجر', locale), `${headline}. ${sentence}`];
  return texts.map((text) => text.replace(/[\u2066-\u2069]/g, '').replaceAll('\u00a0', ' '));
}

const containing = (parts) => parts.map((part) => expect.stringContaining(part));

test.each(LATE)('late money that is %s is told, and nothing denies it', (_, story, answer, ...parts) => {
  expect(told(story)).toEqual([answer, ...containing(parts)]);
  expect(told(story).join(' ')).not.toMatch(/not charged|once|Nothing|refund/);
  expect(told(story, 'ar').join(' ')).not.toMatch(/لم يُخصم|مرة واحدة|[a-z{}]/);
});

test.each(OTHERS)('a payment that is %s says so', (_, story, ...parts) => {
  expect(told(story).slice(1)).toEqual(containing(parts));
  expect(told(story, 'ar').join(' ')).not.toMatch(/[a-z{}]/);
});

describe.each(LOCALES)('in %s', (locale) => {
  const stories = [...LATE, ...OTHERS].map(([, story]) => story);

  test('every event is a whole sentence, under the name of its operation or of none', () => {
    const events = stories.flatMap(({ decisions }) => decisions.flatMap(({ changes }) => changes?.events ?? []));
    const types = ['operation.late_money', 'operation.observed', 'money.moved', 'dispute.changed', 'case.resolved'];
    expect(events.map(({ type }) => type)).toEqual(expect.arrayContaining(types));
    for (const event of events) {
      const { subject, sentence } = eventText(event, { currency: 'SAR' }, locale);
      expect(sentence).toMatch(/\.$/);
      expect(`${subject ?? ''} ${sentence}`).not.toMatch(locale === 'ar' ? /[a-z{}]|NaN/ : /[{}]|\w\.[a-z]|NaN/);
    }
  });

  test('each reason for a case has words of its own, and a new reason gets its kind’s', () => {
    const words = (kind, detail = {}) => caseText({ kind, detail }, locale).happened;
    const reasons = [undefined, 'evidence', 'movement', 'failed_refund_moved', 'hold_stands', 'void_refused'];
    expect(new Set(reasons.map((reason) => words('mismatch', { reason, code: 'card_declined' }))).size).toBe(6);
    expect(words('failed_refund', { code: 'refund_returned' })).not.toBe(words('failed_refund'));
    expect(words('failed_refund', { code: 'card_declined' })).toBe(words('failed_refund'));
  });
});
