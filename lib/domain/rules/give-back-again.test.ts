import { expect, test } from 'vitest';
import { charging, DECLINED, REJECTED, type Story } from '../decide.fixtures';
import { lateMoneyOf } from '../late-money';
import type { Movement } from '../ledger';

const AGAIN = { type: 'give_back' } as const;
const returning = (kind: 'succeeded' | 'authorized' = 'succeeded') =>
  charging().hears('send', DECLINED).hearsYes('lookup', kind);
const owed = (kind?: 'authorized') => returning(kind).hears('send', REJECTED);
const listed = (story: Story, movement: Partial<Movement>) =>
  story.hears(
    'inspect',
    { kind: 'activity', movements: [story.movement({ providerId: 'outside', ...movement })], disputes: [] },
    story.payment.operations[0],
  );
const resolveLastCase = (story: Story) =>
  story.do({ type: 'resolve_case', caseId: story.payment.cases.at(-1).id, by: 'a@shop.example', resolution: 'Wired' });

test.each([
  ['refund', owed()],
  ['void', owed('authorized')],
])('a %s of late money that failed is tried again, and the payment stays as it is', (kind, story) => {
  story.do(AGAIN).hears('send', REJECTED).do(AGAIN);
  expect(story.operation).toMatchObject({ kind, number: 3, amount: 1000 });
  const { payment } = story.hearsYes();
  expect(lateMoneyOf(payment, payment.operations[0])?.isReturned).toBe(true);
  expect(payment).toMatchObject({ status: 'open', amountRefunded: 0 });
});

test('only what was not refunded in the dashboard is given back', () => {
  expect(listed(owed(), { amount: 300 }).do(AGAIN).operation).toMatchObject({ status: 'processing', amount: 700 });
});

test.each([
  [1000, { isReturned: true, isOwed: false }],
  [300, { isReturned: false, isOwed: true }],
])('after the provider reverses %i of it, late money is %o', (amount, state) => {
  const { payment } = listed(owed(), { kind: 'reversal', amount });
  expect(lateMoneyOf(payment, payment.operations[0])).toMatchObject(state);
});

test.each([
  ['open', true],
  ['lost', false],
] as const)('late money whose dispute is %s is owed: %s', (status, isOwed) => {
  const story = listed(owed(), { kind: 'dispute' });
  const [charge] = story.payment.operations;
  const disputes = [{ providerId: 'outside', amount: 1000, status }];
  const { payment } = story.hears('inspect', { kind: 'activity', movements: [], disputes }, charge);
  expect(lateMoneyOf(payment, charge)?.isOwed).toBe(isOwed);
});

test.each<[string, () => Story]>([
  ['there is none', () => charging().hearsYes()],
  ['a try is under way', () => owed().do(AGAIN)],
  ['it has gone back', () => owed().do(AGAIN).hearsYes()],
  ['the provider reversed it', () => listed(owed(), { kind: 'reversal' })],
  ['it is disputed', () => listed(owed(), { kind: 'dispute' })],
  ['a person has settled the last failure', () => resolveLastCase(owed().do(AGAIN).hears('send', REJECTED))],
  ['a person has settled the hold', () => resolveLastCase(owed('authorized'))],
])('nothing is sent if %s', (_, given) => {
  expect(given().do(AGAIN).last).toMatchObject({ refusal: 'payment_not_refundable', calls: [] });
});
