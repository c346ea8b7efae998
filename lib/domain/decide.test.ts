import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ABSENT, CHALLENGED, CLOSED, DECLINED, NOT_SENT, REJECTED, Story, UNKNOWN } from './decide.fixtures';
import type { Action } from './decision';
import { DAY_MS, OVERDUE_MS } from './limits';
import { isFinal, isUnresolved } from './status';

/** Half an hour on, a person tries to decide, whatever the provider says and lists. */
const byHand = fc
  .tuple(
    fc.constantFrom('succeeded', 'failed'),
    fc.constantFrom(ABSENT, UNKNOWN, CHALLENGED, 'mismatched'),
    fc.constantFrom('unread', 'nothing', 'exact', 'more'),
  )
  .map(([as, said, listed]) => (story: Story) => {
    if (!story.operation || !isUnresolved(story.operation.status)) return story;
    const more = { amount: story.operation.amount + 1 };
    const movements = { unread: null, nothing: [], exact: [story.movement()], more: [story.movement(more)] }[listed];
    const outcome = said === 'mismatched' ? story.yes('succeeded', more) : said;
    const { id } = story.wait(OVERDUE_MS).check().operation;
    story.byHand(as, outcome, movements);
    const { kind, status } = story.payment.operations.find((o) => o.id === id);
    if (status === 'succeeded' && kind !== 'void') expect(listed).toBe('exact');
    if (!story.last.refusal) decidedByHand.add(`${kind} ${status}`);
    return story;
  });
const decidedByHand = new Set<string>();

const step = fc.oneof(
  byHand,
  fc.constantFrom(100, 2_000, 400_000, 7 * DAY_MS).map((ms) => (story: Story) => story.wait(ms).do({ type: 'lapse' })),
  fc.constant((story: Story) => story.attempt()),
  fc
    .constantFrom<Action>(
      { type: 'cancel' },
      { type: 'capture', amount: 700 },
      { type: 'refund', amount: 400 },
      { type: 'withdraw', number: 2 },
      { type: 'abandon', number: 1 },
      { type: 'open_case', owner: 'a@shop.example' },
      { type: 'withdraw_request' },
      { type: 'resend_notice', notice: 'receipt', operationId: null, amount: 1000 },
    )
    .map((action) => (story: Story) => story.do(action)),
  fc.constant((story: Story) => (story.operation ? story.check() : story)),
  {
    weight: 4,
    arbitrary: fc
      .tuple(
        fc.constantFrom('send', 'lookup', 'close'),
        fc.constantFrom(ABSENT, CHALLENGED, CLOSED, DECLINED, NOT_SENT, REJECTED, UNKNOWN, 'succeeded', 'authorized'),
      )
      .map(([call, outcome]) => (story: Story) => {
        if (!story.operation || story.operation.sends === 0) return story;
        return story.hears(call, typeof outcome === 'string' ? story.yes(outcome) : outcome);
      }),
  },
);

test('whatever happens, in whatever order, the invariants hold', () => {
  const statusesSeen = new Set<string>();
  const histories = fc.tuple(
    fc.constantFrom('checkout', 'direct'),
    fc.constantFrom('automatic', 'manual'),
    fc.array(step, { size: 'medium' }),
  );
  fc.assert(
    fc.property(histories, ([flow, capture, steps]) => {
      const story = new Story({ flow, capture });
      for (const take of steps) {
        const before = story.payment;
        const snapshot = JSON.stringify(before);
        const { payment, transfers, last } = take(story);
        statusesSeen.add(payment.status);
        const booked = (kind: string) =>
          transfers
            .filter((t) => t.kind === kind && t.debit !== 'suspense' && t.credit !== 'suspense')
            .reduce((sum, t) => sum + t.amount, 0);
        const liveCharges = payment.operations.filter((o) => o.kind === 'charge' && o.status !== 'failed');

        const invariants = {
          isPure: JSON.stringify(before) === snapshot,
          finalStays: !isFinal(before.status) || payment.status === before.status,
          oneLiveCharge: liveCharges.length <= 1,
          lateMoneyHasCase: payment.operations.every(
            (o) => o.status !== 'failed' || o.amountTaken === 0 || payment.cases.some((c) => c.operationId === o.id),
          ),
          openMeansNoneLive: !['open', 'failed'].includes(payment.status) || liveCharges.length === 0,
          ledgerAgrees: booked('charge') === payment.amountCaptured && booked('refund') === payment.amountRefunded,
          refundsWithinCapture: payment.amountRefunded <= payment.amountCaptured,
          nothingForgotten: payment.operations.every((o) => !isUnresolved(o.status) || o.nextCheckAt !== null),
          failedIsNeverSent: last.calls.every(
            (call) =>
              call.kind !== 'send' || payment.operations.find((o) => o.id === call.operationId).status !== 'failed',
          ),
          bookedOnce: new Set(transfers.map((t) => t.cause)).size === transfers.length,
          sendsFollowCommits: last.calls.every(
            (call) => call.kind !== 'send' || last.changes?.operations.some((o) => o.id === call.operationId),
          ),
        };
        const broken = Object.entries(invariants).filter(([, holds]) => !holds);
        if (broken.length > 0) throw new Error(`Broken: ${broken.map(([name]) => name)}`);
      }
    }),
    { seed: 20270104, numRuns: 2_000 },
  );
  expect(statusesSeen.size).toBe(9);
  expect([...decidedByHand]).toEqual(
    expect.arrayContaining(['charge', 'refund'].flatMap((kind) => [`${kind} succeeded`, `${kind} failed`])),
  );
});
