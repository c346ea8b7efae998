import { describe, expect, test } from 'vitest';
import { CARD, charging, DECLINED, held, paid, Story, UNKNOWN } from '../decide.fixtures';
import { MAY_HAVE_LEFT_MS, RESULT_EMAIL_WINDOW_MS } from '../limits';

const LEAVE = { type: 'leave' } as const;
const ASK = { type: 'email_result', email: 'buyer@example.com', locale: 'ar' } as const;
const cancelable = () => new Story({ cancelUrl: 'https://shop.example/cart', capture: 'manual' });

describe('leaving by the cancel link', () => {
  test('ends the payment, so that a request which was stuck can never run', () => {
    const story = cancelable().do(LEAVE);
    expect(story.payment.status).toBe('canceled');
    expect(story.do(LEAVE).last).toMatchObject({ refusal: null, changes: null });
    expect(story.attempt().last.refusal).toBe('attempt_not_available');
  });

  test.each([
    ['the merchant gave no cancel_url', () => new Story()],
    ['an attempt is running', () => cancelable().attempt()],
    ['the outcome is unknown', () => cancelable().attempt().hears('send', UNKNOWN)],
    ['the money is held', () => cancelable().attempt().hearsYes('send', 'authorized')],
  ])('is refused when %s', (_, story) => {
    expect(story().do(LEAVE).last).toMatchObject({ refusal: 'payment_not_cancelable', changes: null });
  });
});

describe('asking for the result by email', () => {
  test('keeps the address and the language, and says nothing until there is a result', () => {
    const story = charging().wait(MAY_HAVE_LEFT_MS).do(ASK);
    expect(story.payment).toMatchObject({ customerEmail: ASK.email, locale: 'ar' });
    expect(story.told).toEqual([]);
    expect(story.hears('send', DECLINED).told).toContain('notice:attempt_failed');
  });

  test.each([
    ['receipt', paid],
    ['authorized', held],
    ['attempt_failed', () => charging().hears('send', DECLINED)],
    ['ended', () => new Story({ flow: 'direct' }).hears('send', DECLINED)],
  ])('gives the %s that came while they typed', (notice, story) => {
    expect(story().do(ASK).last.changes?.announcements).toMatchObject([{ type: 'customer.notice', notice }]);
  });

  test.each([
    ['email_already_given', 'the merchant gave one', () => new Story({ customerEmail: 'a@example.com' }).attempt()],
    ['email_already_given', 'it was asked before', () => paid().do(ASK)],
    ['no_result_awaited', 'nobody has tried to pay', () => new Story()],
    ['no_result_awaited', 'the number was only burned', () => new Story().do({ type: 'withdraw', number: 1 })],
    [
      'no_result_awaited',
      'risk blocked it',
      () => new Story().attempt({ charge: { ...CARD, blocked: 'risk_blocked' } }),
    ],
    ['no_result_awaited', 'the result is old', () => paid().wait(RESULT_EMAIL_WINDOW_MS + 1)],
  ])('is refused as %s when %s', (refusal, _, story) => {
    expect(story().do(ASK).last).toMatchObject({ refusal, changes: null });
  });
});

test('an attempt corrects an address that was typed, and never the merchant’s', () => {
  const twice = (story: Story) =>
    story.attempt({ email: 'typo@example.com' }).hears('send', DECLINED).attempt({ email: 'right@example.com' });
  expect(twice(new Story()).payment.customerEmail).toBe('right@example.com');
  expect(twice(new Story({ customerEmail: 'given@example.com' })).payment.customerEmail).toBe('given@example.com');
});
