import { describe, expect, test } from 'vitest';
import { CHALLENGED, CLOSED, charging, DECLINED, held, paid, Story, UNKNOWN } from '../decide.fixtures';
import { DAY_MS, HOUR_MS } from '../limits';

describe.each([
  ['canceled', (story: Story) => story.do({ type: 'cancel' })],
  ['expired', (story: Story) => story.wait(HOUR_MS).do({ type: 'lapse' })],
])('becoming %s', (status, end) => {
  test('is immediate with no attempt live', () => {
    expect(end(new Story()).payment).toMatchObject({ status, dueAt: null });
  });

  test.each([UNKNOWN, CHALLENGED])('waits for the provider after $kind', (outcome) => {
    const ending = () => end(charging().hears('send', outcome));
    expect(ending().last).toMatchObject({
      payment: { status: 'verifying', closeAs: status },
      calls: [{ kind: 'close' }],
    });
    expect(ending().hears('close', CLOSED).payment.status).toBe(status);
    expect(ending().hearsYes('close').payment.status).toBe('succeeded');
  });

  test('does not touch a paid payment', () => {
    expect(end(paid()).last.changes).toBeNull();
  });
});

test('a payment does not expire early', () => {
  expect(new Story().wait(HOUR_MS - 1).do({ type: 'lapse' }).last.changes).toBeNull();
});

describe('a hold', () => {
  test('outlives the checkout, and is voided before the bank drops it', () => {
    const story = held();
    expect(story.wait(6 * DAY_MS).do({ type: 'lapse' }).payment.status).toBe('authorized');
    expect(story.wait(DAY_MS / 2).do({ type: 'lapse' }).operation.kind).toBe('void');
    expect(story.payment.status).toBe('processing');
    expect(story.hearsYes().payment.status).toBe('expired');
    expect(story.transfers).toEqual([]);
  });

  test('stands if its void is refused, and the void is not retried at once', () => {
    const story = held()
      .wait(7 * DAY_MS)
      .do({ type: 'lapse' })
      .hears('send', DECLINED);
    expect(story.payment).toMatchObject({
      status: 'authorized',
      closeAs: null,
      dueAt: new Date(story.now.getTime() + HOUR_MS),
    });
  });

  test('has one capture or void at a time', () => {
    const capture = { type: 'capture', amount: null } as const;
    expect(held().do(capture).do({ type: 'cancel' }).last.refusal).toBe('payment_not_cancelable');
    expect(held().do(capture).do(capture).last.refusal).toBe('payment_not_capturable');
    expect(held().do({ type: 'cancel' }).do(capture).last.refusal).toBe('payment_not_capturable');
  });

  test('that lapses during a capture is voided only if the capture fails', () => {
    const lapsing = () =>
      held()
        .do({ type: 'capture', amount: 400 })
        .wait(7 * DAY_MS)
        .do({ type: 'lapse' });
    expect(lapsing().calls).toEqual([]);
    expect(lapsing().hearsYes().payment).toMatchObject({ status: 'succeeded', amountCaptured: 400 });
    expect(lapsing().hears('send', DECLINED).operation.kind).toBe('void');
  });
});
