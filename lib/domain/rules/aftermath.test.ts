import { describe, expect, test } from 'vitest';
import { ABSENT, CLOSED, charging, DECLINED, held, NOT_SENT, paid, Story, UNKNOWN } from '../decide.fixtures';
import { lateMoneyOf } from '../late-money';
import { DAY_MS, MINUTE_MS } from '../limits';
import { type Operation, refundableAmount } from '../payment';

const first = (story: Story) => story.payment.operations[0] as Operation;

describe('a failed attempt', () => {
  test('is looked up a few times over seven days, and then left', () => {
    const story = charging().hears('send', DECLINED);
    const failedAt = story.now.getTime();
    let checks = 0;
    for (let next = story.operation.nextCheckAt; next; next = story.last.postponements[0]?.until ?? null) {
      story.now = next;
      expect(story.check().calls).toEqual(['lookup']);
      story.hears('lookup', DECLINED);
      checks += 1;
    }
    expect(story.now.getTime() - failedAt).toBe(7 * DAY_MS);
    expect(checks).toBeLessThan(10);
  });

  test('is watched for longer if the provider is silent at the end', () => {
    const story = charging()
      .hears('send', DECLINED)
      .wait(7 * DAY_MS)
      .hears('lookup', UNKNOWN);
    expect(story.last.postponements[0]?.until).toBeInstanceOf(Date);
  });

  test('is not watched if it never left', () => {
    expect(charging().hears('send', NOT_SENT).operation.nextCheckAt).toBeNull();
    expect(new Story().do({ type: 'withdraw', number: 1 }).check().calls).toEqual([]);
  });
});

describe('late money', () => {
  test('goes to suspense and back, and the payment that was paid since stays as it is', () => {
    const story = charging().hears('send', DECLINED);
    const late = story.yes();
    story.attempt().hearsYes().hears('lookup', late, first(story));
    expect(story.operation).toMatchObject({ kind: 'refund', chargeId: first(story).id, amount: 1000 });
    expect(lateMoneyOf(story.payment, first(story))).toEqual({ amount: 1000, isReturned: false, isOwed: false });

    story.hearsYes().hears('lookup', late, first(story));
    expect(story.payment).toMatchObject({ status: 'succeeded', amountCaptured: 1000, amountRefunded: 0 });
    expect(refundableAmount(story.payment)).toBe(1000);
    expect(story.transfers.map(({ debit, credit }) => `${debit} ${credit}`)).toEqual([
      'provider_balance sales',
      'provider_balance suspense',
      'suspense provider_balance',
    ]);
    expect(lateMoneyOf(story.payment, first(story))?.isReturned).toBe(true);
    expect(story.openCases).toEqual(['late_money']);
    expect(story.told.filter((told) => told.includes('late'))).toEqual([
      'payment.late_money',
      'notice:late_money',
      'payment.late_money_returned',
      'notice:late_money_returned',
    ]);
  });

  test('that is only held is voided, while the checkout stays open', () => {
    const story = charging().hears('send', DECLINED).hearsYes('lookup', 'authorized');
    expect([story.operation.kind, story.payment.status]).toEqual(['void', 'open']);
    expect(story.hearsYes().transfers).toEqual([]);
    expect(story.attempt().calls).toEqual(['send']);
  });

  test('on a hold that was voided is given back too', () => {
    const story = held();
    const taken = story.yes();
    story.do({ type: 'cancel' }).hearsYes().hears('lookup', taken, first(story));
    expect([story.operation.kind, story.payment.status]).toEqual(['refund', 'canceled']);
  });

  test('in another currency is not touched, and goes to a person', () => {
    const story = charging().hears('send', DECLINED);
    story.hears('lookup', story.yes('succeeded', { currency: 'USD' }));
    expect([story.transfers, story.calls, story.openCases]).toEqual([[], [], ['mismatch']]);
  });

  test('is not lost when it is heard as a stale answer', () => {
    const story = charging();
    const [whileSending, taken] = [story.operation, story.yes()];
    story.do({ type: 'abandon', number: 1 }).hears('close', CLOSED).hears('send', taken, whileSending);
    expect(story.calls).toEqual(['lookup']);
  });
});

describe('a hold', () => {
  test('captured in the provider’s dashboard is paid', () => {
    const story = held();
    story.hears('lookup', story.yes('succeeded', { amount: 400 }));
    expect(story.payment).toMatchObject({ status: 'succeeded', amountCaptured: 400 });
    expect(story.transfers).toMatchObject([{ kind: 'charge', amount: 400 }]);
  });

  test('whose capture is refused has its own check committed', () => {
    const story = held().do({ type: 'capture', amount: null }).hears('send', DECLINED);
    expect(first(story).nextCheckAt).toBeInstanceOf(Date);
  });

  test('gets a new case for each void that is refused', () => {
    const story = held();
    for (let n = 0; n < 2; n++) story.do({ type: 'cancel' }).hears('send', DECLINED);
    expect(story.openCases).toEqual(['mismatch', 'mismatch']);
  });

  test('released there is canceled', () => {
    expect(held().hears('lookup', CLOSED).payment.status).toBe('canceled');
    expect(held().hears('lookup', ABSENT).payment.status).toBe('authorized');
  });

  test('that our own capture may have changed waits for that capture', () => {
    const story = held();
    const taken = story.yes();
    story.do({ type: 'capture', amount: null }).hears('send', UNKNOWN).hears('lookup', taken, first(story));
    expect(story.last.changes).toBeNull();
    expect(story.hearsYes('lookup').transfers).toHaveLength(1);
  });

  test('read before its void is not taken for late money after it', () => {
    const story = held();
    const [whileHeld, stillHeld] = [story.operation, story.yes('authorized')];
    story.do({ type: 'cancel' }).hearsYes().hears('lookup', stillHeld, whileHeld);
    expect(story.last.changes).toBeNull();
  });
});

test('the slower of two successes asks nothing more', () => {
  const story = charging();
  const whileSending = story.operation;
  story.wait(MINUTE_MS).hearsYes('lookup').hears('send', story.yes(), whileSending);
  expect(story.last).toMatchObject({ changes: null, calls: [] });
  expect(paid().told).toEqual(['payment.succeeded', 'notice:receipt']);
});

test('a paid charge that the provider cannot find is asked about again', () => {
  expect(paid().hears('inspect', ABSENT).last.postponements[0]?.until).toBeInstanceOf(Date);
});
