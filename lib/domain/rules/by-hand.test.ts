import { describe, expect, test } from 'vitest';
import { ABSENT, CLOSED, charging, held, paid, type Story, UNKNOWN } from '../decide.fixtures';
import { DAY_MS, LATE_WATCH_MS, OVERDUE_MS } from '../limits';
import { isUnderReview, refundableAmount } from '../payment';

const overdue = (story: Story) => story.hears('send', UNKNOWN).wait(OVERDUE_MS).check();
const lostCharge = () => overdue(charging());
const lostRefund = () => overdue(paid().do({ type: 'refund', amount: 400 }));
const wrong = (story: Story, evidence: object = { amount: 1001 }) => story.yes('succeeded', evidence);
const mismatched = () => {
  const story = charging();
  return story.hears('send', wrong(story));
};
const ledger = (story: Story) => story.transfers.map(({ debit, credit, amount }) => [debit, credit, amount]);

test.each<[string, () => Story, (story: Story) => Story]>([
  [
    'before it has a case',
    () => charging().hears('send', UNKNOWN),
    (s) => s.byHand('succeeded', UNKNOWN, [s.movement()]),
  ],
  ['on an answer read before its last change', lostRefund, (s) => s.byHand('failed', ABSENT, [], { revision: 1 })],
  ['while a send is out', () => lostRefund().hears('lookup', ABSENT), (s) => s.byHand('failed', ABSENT, [])],
  ['when the provider has settled it', lostCharge, (s) => s.byHand('failed', CLOSED)],
  ['a failed charge that was only looked up', lostCharge, (s) => s.byHand('failed', ABSENT, null, { call: 'lookup' })],
  ['a failed charge that holds money', lostCharge, (s) => s.byHand('failed', s.yes('authorized'), [])],
  [
    'a failed charge that was once called paid',
    () => mismatched().wait(DAY_MS).check(),
    (s) => s.byHand('failed', UNKNOWN),
  ],
  [
    'a failed charge that kept another currency',
    lostCharge,
    (s) => s.byHand('failed', UNKNOWN, [s.movement({ currency: 'USD' })]),
  ],
  ['a failed refund, on silence', lostRefund, (s) => s.byHand('failed', UNKNOWN, [])],
  [
    'a failed refund that is pending',
    lostRefund,
    (s) => s.byHand('failed', { kind: 'in_progress', providerId: 'r' }, []),
  ],
  ['a failed refund that was paid', lostRefund, (s) => s.byHand('failed', wrong(s), [s.movement()])],
  ['a success on no movement', mismatched, (s) => s.byHand('succeeded', wrong(s), [])],
  ['a success on another amount', mismatched, (s) => s.byHand('succeeded', wrong(s), [s.movement({ amount: 1001 })])],
  ['a success in another mode', mismatched, (s) => s.byHand('succeeded', wrong(s, { mode: 'live' }), [s.movement()])],
  [
    'a success on a refund that came back',
    lostRefund,
    (s) => s.byHand('succeeded', ABSENT, [s.movement(), s.movement({ kind: 'refund_failure' })]),
  ],
  [
    'a success on a refund that its twin may have made',
    () => overdue(lostRefund().do({ type: 'refund', amount: 400 })),
    (s) => s.byHand('succeeded', ABSENT, [s.movement()]),
  ],
  [
    'a success on a refund that is booked already',
    () => overdue(paid().do({ type: 'refund', amount: 400 }).hearsYes().do({ type: 'refund', amount: 400 })),
    (s) => s.byHand('succeeded', ABSENT, [s.movement({ providerId: s.payment.operations[1].providerId })]),
  ],
])('refused: %s', (_, given, decide) => {
  expect(decide(given()).last).toMatchObject({ refusal: 'outcome_still_unknown', changes: null, calls: [] });
});

describe('a charge', () => {
  test('that fails by hand is watched, and what it takes later is given back', () => {
    const story = lostCharge().byHand('failed', UNKNOWN);
    expect(story.payment).toMatchObject({ status: 'open', cases: [{ resolvedBy: 'a@shop.example' }] });
    expect(story.operation).toMatchObject({ holdPossible: true, nextCheckAt: expect.any(Date) });
    expect(story.wait(LATE_WATCH_MS - 1).check().calls).toEqual(['lookup']);
    expect(story.hearsYes('lookup').operation).toMatchObject({ kind: 'refund', amount: 1000 });
  });

  test('whose reply is wrong and whose movement is right is a sale', () => {
    const story = mismatched();
    story.byHand('succeeded', wrong(story), [story.movement()]);
    expect(story.payment).toMatchObject({ status: 'succeeded', amountCaptured: 1000 });
    expect(ledger(story)).toEqual([['provider_balance', 'sales', 1000]]);
    expect(story.openCases).toEqual([]);
  });

  test('that really took another amount fails, and all of it goes back', () => {
    const story = mismatched();
    story.byHand('failed', wrong(story), [story.movement({ amount: 1001 })]).hearsYes();
    expect(ledger(story)).toEqual([
      ['provider_balance', 'suspense', 1001],
      ['suspense', 'provider_balance', 1001],
    ]);
    expect(story.payment).toMatchObject({ status: 'open', amountCaptured: 0 });
  });
});

describe('a refund', () => {
  test('that fails by hand frees its amount, and is booked with a case if it lands after all', () => {
    const story = lostRefund();
    const late = story.movement();
    story.byHand('failed', ABSENT, []);
    expect(refundableAmount(story.payment)).toBe(1000);
    expect(story.wait(DAY_MS).check().hears('lookup', ABSENT).calls).toEqual([]);
    expect(story.check().hearsYes('lookup').calls).toEqual(['inspect']);
    story.hears('inspect', { kind: 'activity', movements: [late], disputes: [] }, story.payment.operations[0]);
    expect(story.payment.amountRefunded).toBe(400);
    expect(story.openCases).toEqual(['failed_refund', 'mismatch']);
  });

  test('that was made in the dashboard instead takes that refund’s id, and is booked once', () => {
    const story = lostRefund();
    const movements = [story.movement({ providerId: 're_dashboard' })];
    story.byHand('succeeded', ABSENT, movements);
    story.hears('inspect', { kind: 'activity', movements, disputes: [] }, story.payment.operations[0]);
    expect(story.payment.amountRefunded).toBe(400);
    expect(story.transfers.map(({ cause }) => cause).slice(1)).toEqual(['refund:re_dashboard']);
  });
});

test('a capture that fails by hand leaves the hold, and a proven one pays', () => {
  const lost = () => overdue(held().do({ type: 'capture', amount: 700 }));
  expect(lost().byHand('failed', ABSENT, []).payment.status).toBe('authorized');
  const story = lost();
  expect(story.byHand('succeeded', UNKNOWN, [story.movement()]).payment.amountCaptured).toBe(700);
});

test('an operator’s case is opened once, and tells the customer that a person is looking', () => {
  const open = { type: 'open_case', owner: 'a@shop.example' } as const;
  const story = charging().hears('send', UNKNOWN).do(open).do(open);
  expect(story.payment.cases).toMatchObject([{ kind: 'inquiry', owner: 'a@shop.example' }]);
  expect(isUnderReview(story.payment)).toBe(true);
});
