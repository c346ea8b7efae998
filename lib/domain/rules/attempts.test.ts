import { describe, expect, test } from 'vitest';
import { CARD, CHALLENGED, CLOSED, charging, DECLINED, paid, Story, UNKNOWN } from '../decide.fixtures';
import { ACTION_WINDOW_MS, HOUR_MS, MAX_ATTEMPTS } from '../limits';

describe('an attempt number', () => {
  test.each([
    ['is taken', () => charging().hears('send', DECLINED), 1],
    ['is not the next', () => new Story(), 2],
    ['follows a live attempt', () => charging().hears('send', UNKNOWN), 2],
    ['follows a paid attempt', paid, 2],
    ['was withdrawn', () => new Story().do({ type: 'withdraw', number: 1 }), 1],
    ['comes after the expiry, before any worker', () => new Story().wait(HOUR_MS), 1],
    ['is a second for a payment made with a source', () => new Story({ flow: 'direct' }).hears('send', DECLINED), 2],
  ])('is refused when it %s', (_, story, number) => {
    expect(story().attempt({ number }).last).toMatchObject({ refusal: 'attempt_not_available', calls: [] });
  });

  test('is burned by an intent that arrives after not_after', () => {
    const story = new Story();
    const notAfter = story.now;
    story.wait(1).attempt({ notAfter });
    expect(story.last).toMatchObject({ refusal: 'attempt_expired', calls: [] });
    expect(story.operation).toMatchObject({ number: 1, status: 'failed', failureCode: 'not_received', sends: 0 });
    expect(story.attempt().calls).toEqual(['send']);
  });

  test('is not burned once it has an attempt, or before its turn', () => {
    expect(charging().do({ type: 'withdraw', number: 1 }).last).toMatchObject({ changes: null, refusal: null });
    expect(new Story().do({ type: 'withdraw', number: 2 }).last).toMatchObject({
      changes: null,
      refusal: 'attempt_not_available',
    });
  });

  test('runs out, which cancels the payment', () => {
    const story = new Story();
    for (let number = 1; number <= MAX_ATTEMPTS + 1; number++) story.do({ type: 'withdraw', number });
    expect(story.payment.status).toBe('canceled');
    expect(story.payment.operations).toHaveLength(MAX_ATTEMPTS);
  });
});

test('a decline reopens a checkout, and fails a payment made with a source', () => {
  expect(charging().hears('send', DECLINED).payment.status).toBe('open');
  expect(new Story({ flow: 'direct' }).hears('send', DECLINED).payment.status).toBe('failed');
});

test('an attempt that Marra refuses is recorded as failed, and never sent', () => {
  const story = new Story().attempt({ charge: { ...CARD, blocked: 'risk_blocked' } });
  expect(story.operation).toMatchObject({ status: 'failed', failureCode: 'risk_blocked', sends: 0 });
  expect(story.calls).toEqual([]);
});

describe('the 3-D Secure step', () => {
  const release = { type: 'release_action', number: 1 } as const;
  const abandon = { type: 'abandon', number: 1 } as const;

  test('is withheld once the attempt is closing or past its deadline', () => {
    const challenged = () => charging().hears('send', CHALLENGED);
    expect(challenged().do(release).last.refusal).toBeNull();
    expect(challenged().do(abandon).do(release).last.refusal).toBe('attempt_not_available');
    expect(challenged().wait(ACTION_WINDOW_MS).do(release).last.refusal).toBe('attempt_not_available');
  });

  test('cannot be abandoned after its release where the provider has no cancel', () => {
    const challenged = () => charging({ closesAfterAction: false }).hears('send', CHALLENGED);
    expect(challenged().do(abandon).hears('close', CLOSED).operation.failureCode).toBe('abandoned');
    expect(challenged().do(release).do(abandon).last.refusal).toBe('attempt_not_closable');
  });
});
