import { expect, test } from 'vitest';
import { Checker } from './checker';
import type { Books, ChargeFacts } from './facts';

/** One payment that was paid at the first attempt and refunded in part, with nothing amiss. */
function soundStory() {
  const movements = [
    { kind: 'charge', amount: 1000 },
    { kind: 'refund', amount: 300 },
  ];
  const facts = { attemptId: 'op_1', amount: 1000, wasApproved: true, isHeld: false, wentBackOnNo: false };
  const charges: ChargeFacts[] = [{ ...facts, movements, refundsAsked: [300], lostInDisputes: 0 }];
  const attempt = { id: 'op_1', number: 1, status: 'succeeded', method: 'card', late_money: null };
  const refund = { id: 'op_2', status: 'succeeded', amount: 300 };
  const amounts = { amount: 1000, amount_captured: 1000, amount_refunded: 300, amount_reversed: 0, amount_disputed: 0 };
  const names = { id: 'pay_1', reference: '1', order_id: 'order', metadata: { key: 'key' } };
  const payment = { ...names, ...amounts, status: 'succeeded', version: 4, attempts: [attempt], refunds: [refund] };
  const books: Books = {
    payment,
    operations: [{ ...refund, kind: 'refund', chargeId: 'op_1', sends: 1, idempotencyKey: 'other' }],
    transfers: [
      { ...movements[0], debit: 'provider_balance', credit: 'sales' },
      { ...movements[1], debit: 'refunds', credit: 'provider_balance' },
    ],
    cases: [],
  };
  const data = { payment, amount: 1000, attempt, refund };
  const events = [
    ...['payment.succeeded', 'refund.succeeded'].map((type) => ({ id: type, type, data: { ...data, notice: null } })),
    ...['receipt', 'refund'].map((kind) => ({
      id: kind,
      type: 'notice',
      data: { ...data, notice: { kind, text: '' } },
    })),
  ];
  return { charges, movements, payment, books, events, checker: new Checker({ chargesOf: () => charges }) };
}

type Story = ReturnType<typeof soundStory>;

const unpaid = ({ payment }: Story, status: string) => ({
  ...payment,
  status,
  version: 2,
  amount_captured: 0,
  attempts: [],
  refunds: [],
});

const SPOILERS: [string, string | undefined, (story: Story) => unknown][] = [
  ['nothing', undefined, () => {}],
  ['a second charge', 'charged_twice', ({ charges }) => charges.push({ ...charges[0], attemptId: 'op_3' })],
  ['"paid" with no charge', 'false_paid', ({ movements }) => movements.shift()],
  ['"refunded" with no refund', 'false_refund', ({ movements }) => movements.pop()],
  ['a refund paid out twice', 'false_refund', ({ charges }) => charges[0].refundsAsked.push(300)],
  ['"expired" of money taken', 'false_not_charged', (s) => s.checker.sawScreen(unpaid(s, 'expired'), { kind: '' }, [])],
  [
    'a form after an attempt that pays',
    'false_not_charged',
    (s) => s.checker.sawScreen(unpaid(s, 'open'), { kind: 'form', ready: true }, [{ attempt: 1, key: 'key' }]),
  ],
  [
    'a final status that ends',
    'final_changed',
    (s) => s.checker.sawScreen({ ...unpaid(s, 'verifying'), version: 9 }, { kind: '' }, []),
  ],
  [
    'a reply for another amount',
    'key',
    ({ checker, payment }) => checker.heardReply({ path: '', key: 'key', amount: 990 }, 201, payment),
  ],
  [
    'a press of Pay that ran under another number',
    'key',
    ({ checker, payment, books }) => {
      books.operations.push({ ...books.operations[0], id: 'op_1', kind: 'charge', idempotencyKey: 'press' });
      checker.sawScreen(payment, { kind: 'result' }, [{ attempt: 2, key: 'press' }]);
    },
  ],
  [
    'an abandoned attempt that still offers 3-D Secure',
    'unresolved',
    ({ checker, payment }) =>
      checker.heardOfAbandonment(1, { ...payment, attempts: [{ ...payment.attempts[0], status: 'requires_action' }] }),
  ],
  ['a movement that is not booked', 'ledger', ({ books }) => books.transfers.pop()],
  [
    'an outcome that nobody owns',
    'unresolved',
    ({ books }) => Object.assign(books.operations[0], { status: 'verifying' }),
  ],
  ['a result that was never sent', 'not_notified', ({ events }) => events.pop()],
  [
    'a late hold that stands',
    'late_money_kept',
    ({ charges, payment }) => {
      charges.push({
        ...charges[0],
        attemptId: 'op_3',
        isHeld: true,
        wentBackOnNo: true,
        movements: [],
        refundsAsked: [],
      });
      payment.attempts.push({ ...payment.attempts[0], id: 'op_3', status: 'failed' });
    },
  ],
];

test.each(SPOILERS)('the checker, shown %s, reports %s', (_, rule, spoil) => {
  const story = soundStory();
  spoil(story);
  for (const event of story.events) story.checker.heardEvent(event);
  story.checker.judgeEndings([story.books]);
  expect(story.checker.violation?.rule).toBe(rule);
});

test.each([
  ['refunded', 'refund', 0, undefined],
  ['reversed', 'reversal', 0, undefined],
  ['lost in a dispute', 'dispute', 1000, undefined],
  ['in an open dispute', 'dispute', 0, 'false_refund'],
])('late money that is %s is called returned', (_, kind, lostInDisputes, rule) => {
  const story = soundStory();
  Object.assign(story.charges[0], { wentBackOnNo: true, lostInDisputes });
  story.movements[1] = { kind, amount: 1000 };
  const attempt = { ...story.payment.attempts[0], status: 'failed', late_money: { amount: 1000, returned: true } };
  story.checker.sawScreen({ ...unpaid(story, 'failed'), attempts: [attempt] }, { kind: '' }, []);
  expect(story.checker.violation?.rule).toBe(rule);
});
