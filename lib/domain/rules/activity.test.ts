import { expect, test } from 'vitest';
import { DECLINED, paid, type Story, UNKNOWN } from '../decide.fixtures';
import type { MovementKind } from '../ledger';
import type { Dispute } from '../outcome';
import { type Operation, refundableAmount, refundsOf } from '../payment';

type Moved = [kind: MovementKind, providerId: string, amount: number];

/** Hears the provider's account of the charge twice, since every hint may come twice. */
function inspect(story: Story, moved: Moved[], disputes: Dispute[] = []) {
  const charge = () => story.payment.operations[0] as Operation;
  const all: Moved[] = [['charge', charge().providerId ?? '', 1000], ...moved];
  const movements = all.map(([kind, providerId, amount]) => ({
    kind,
    providerId,
    amount,
    currency: 'SAR',
    at: story.now,
  }));
  const hear = () => story.hears('inspect', { kind: 'activity', movements, disputes }, charge());
  hear();
  expect(hear().last.changes).toBeNull();
  return story;
}

const ledger = (story: Story) => story.transfers.slice(1).map(({ kind, amount }) => [kind, amount]);
const refunding = () => paid().do({ type: 'refund', amount: 300 });

test('a refund made in the dashboard becomes one of the payment’s', () => {
  const story = inspect(paid(), [['refund', 're_1', 300]]);
  expect([story.payment.amountRefunded, refundableAmount(story.payment)]).toEqual([300, 700]);
  expect(story.told.slice(2)).toEqual(['refund.succeeded', 'notice:refund']);
});

test('our own refund, whose reply was lost, is not counted as a second', () => {
  const story = inspect(refunding().hears('send', UNKNOWN), [['refund', 're_1', 300]]);
  expect(ledger(story)).toEqual([]);
  expect(story.last.postponements[0]?.until).toBeInstanceOf(Date);

  story.hears('lookup', { ...story.yes(), providerId: 're_1' } as never);
  expect(ledger(inspect(story, [['refund', 're_1', 300]]))).toEqual([['refund', 300]]);
});

test('a refund that comes back fails, frees its amount and goes to a person', () => {
  const story = refunding().hearsYes();
  const id = story.operation.providerId ?? '';
  inspect(story, [
    ['refund', id, 300],
    ['refund_failure', id, 300],
  ]);
  expect(story.operation).toMatchObject({ status: 'failed', failureCode: 'refund_returned' });
  expect([story.payment.amountRefunded, refundableAmount(story.payment)]).toEqual([0, 1000]);
  expect(ledger(story)).toEqual([
    ['refund', 300],
    ['refund_failure', 300],
  ]);
  expect([story.openCases, story.told.slice(-2)]).toEqual([
    ['failed_refund'],
    ['refund.failed', 'notice:refund_failed'],
  ]);
});

test('a refund that left and came back unseen is booked both ways, and nobody is told "refunded"', () => {
  const story = inspect(refunding().hears('send', DECLINED), [
    ['refund', 'p_1', 300],
    ['refund_failure', 'p_1', 300],
  ]);
  expect(ledger(story)).toEqual([
    ['refund', 300],
    ['refund_failure', 300],
  ]);
  expect(story.told).not.toContain('refund.succeeded');
});

test('a refund that failed and moved money after all stays failed, beside one that says so', () => {
  const story = inspect(refunding().hears('send', DECLINED), [['refund', 'p_1', 300]]);
  expect(refundsOf(story.payment).map(({ status }) => status)).toEqual(['failed', 'succeeded']);
  expect(story.openCases).toEqual(['failed_refund', 'mismatch']);
});

test('a reversal is an amount on the payment, and cannot be refunded again', () => {
  const story = inspect(paid(), [['reversal', 'rv_1', 1000]]);
  expect(story.payment).toMatchObject({ status: 'succeeded', amountReversed: 1000 });
  expect(story.do({ type: 'refund', amount: 1 }).last.refusal).toBe('amount_too_large');
});

test('a dispute is opened, lost and then won', () => {
  const dispute = (status: Dispute['status']) => [{ providerId: 'dp_1', amount: 1000, status }];
  const withdrawn: Moved = ['dispute', 'dp_1', 1000];
  const story = inspect(inspect(paid(), [withdrawn], dispute('open')), [withdrawn], dispute('lost'));
  expect([story.payment.amountDisputed, story.openCases]).toEqual([1000, ['dispute']]);

  inspect(story, [withdrawn, ['dispute_return', 'dp_1', 1000]], dispute('won'));
  expect([story.payment.amountDisputed, story.openCases]).toEqual([0, []]);
  expect(story.told.slice(2)).toEqual(['dispute.opened', 'dispute.lost', 'dispute.won']);
});

test.each<Moved>([
  ['charge', 'ch_2', 1000],
  ['refund', 're_1', 1001],
])('a %s that cannot be right is not booked, and goes to a person', (...moved) => {
  const story = inspect(paid(), [moved]);
  expect([ledger(story), story.openCases]).toEqual([[], ['mismatch']]);
});

test('a refund that was still queued when a dispute repaid the customer is never sent', () => {
  const story = paid();
  story.isProviderUp = false;
  story.do({ type: 'refund', amount: null });
  story.isProviderUp = true;
  inspect(story, [['dispute', 'dp_1', 1000]]).check();
  expect(story.operation).toMatchObject({ status: 'failed', sends: 0 });
  expect(story.calls).not.toContain('send');
});

test('a refund that would exceed the charge waits until the one that came back is booked', () => {
  const story = paid()
    .do({ type: 'refund', amount: null })
    .hears('send', { kind: 'in_progress', providerId: 're_ours' });
  const ours = () => story.payment.operations[1] as Operation;
  const succeeded = { ...story.yes(), providerId: 're_ours' } as never;
  inspect(story, [['refund', 're_1', 600]]);
  expect(story.hears('lookup', succeeded, ours()).last).toMatchObject({ changes: null, calls: [{ kind: 'inspect' }] });
  inspect(story, [
    ['refund', 're_1', 600],
    ['refund_failure', 're_1', 600],
  ]);
  expect(story.hears('lookup', succeeded, ours()).payment.amountRefunded).toBe(1000);
});
