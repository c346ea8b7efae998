import { expect, test } from 'vitest';
import { CLOSED, charging, DECLINED, paid, Story, UNKNOWN } from '../decide.fixtures';
import { DAY_MS, HOUR_MS, MAY_HAVE_LEFT_MS, MINUTE_MS } from '../limits';
import { isUnderReview } from '../payment';

const overdue = () =>
  charging()
    .hears('send', UNKNOWN)
    .wait(30 * MINUTE_MS)
    .check();
const resolveFirst = (story: Story) =>
  story.do({
    type: 'resolve_case',
    caseId: story.payment.cases[0]?.id ?? '',
    by: 'a@shop.example',
    resolution: 'Paid by transfer',
  });

test('an outcome unknown for 30 minutes gets one case, with an owner', () => {
  expect(
    charging()
      .wait(30 * MINUTE_MS - 1)
      .check().openCases,
  ).toEqual([]);
  const story = overdue().wait(DAY_MS).check();
  expect(story.payment.cases).toMatchObject([{ kind: 'overdue', owner: 'owner@shop.example' }]);
  expect(isUnderReview(story.payment)).toBe(true);
});

test('slow checks go on, and close the case', () => {
  expect(overdue().hearsYes('close').payment.cases).toMatchObject([{ resolution: 'succeeded', resolvedBy: null }]);
});

test('a refund that the provider calls pending gets days', () => {
  const story = paid().do({ type: 'refund', amount: 1 }).hears('send', { kind: 'in_progress', providerId: 're_1' });
  story.hears('lookup', UNKNOWN);
  expect(story.wait(5 * DAY_MS - 1).check().openCases).toEqual([]);
  expect(story.wait(1).check().openCases).toEqual(['overdue']);
});

test('a person can resolve a case, but not while its outcome is unknown', () => {
  expect(resolveFirst(overdue()).last).toMatchObject({ refusal: 'outcome_still_unknown', changes: null });
  const story = resolveFirst(paid().do({ type: 'refund', amount: 1 }).hears('send', DECLINED));
  expect(story.payment.cases).toMatchObject([{ kind: 'failed_refund', resolvedBy: 'a@shop.example' }]);
});

test('while the provider is down a refund waits unsent, and checks write nothing', () => {
  const story = paid();
  story.isProviderUp = false;
  expect(story.do({ type: 'refund', amount: 1 }).calls).toEqual([]);
  expect(story.wait(1_000).check().last).toMatchObject({ changes: null, calls: [] });
  story.isProviderUp = true;
  expect(story.check().calls).toEqual(['send']);
});

test.each([
  ['a decline that they saw', () => charging().hears('send', DECLINED), ['payment.attempt_failed']],
  [
    'a failure after they may have left',
    () => charging().hears('send', UNKNOWN).wait(MAY_HAVE_LEFT_MS).hears('lookup', CLOSED),
    ['payment.attempt_failed', 'notice:attempt_failed'],
  ],
  ['a final failure', () => new Story({ flow: 'direct' }).hears('send', DECLINED), ['payment.failed', 'notice:ended']],
  ['a checkout that they never tried', () => new Story().wait(HOUR_MS).do({ type: 'lapse' }), ['payment.expired']],
])('who is told of %s', (_, story, told) => {
  expect(story().told).toEqual(told);
});
