import { expect, test } from 'vitest';
import { check, type Evidence, Told } from './checker';

function paidAndRefunded(): Evidence {
  const amounts = { amount_captured: 100, amount_refunded: 30 };
  const outcomes = { attempts: [{ number: 1, status: 'succeeded' }], refunds: [{ status: 'succeeded' }] };
  return {
    orders: [{ id: 'order', amount: 100, references: new Set(['1']), refund: 30 }],
    told: new Told(),
    payments: [{ reference: '1', status: 'succeeded', ...amounts, ...outcomes }],
    movements: [
      { kind: 'charge', reference: '1', amount: 100 },
      { kind: 'refund', reference: '1', amount: 30 },
    ],
    webhooks: new Set(['1 payment.succeeded', '1 refund.succeeded']),
  };
}

const tell = (e: Evidence, said: object) => e.told.add({ ...e.payments[0], ...said });

test.each<[string, string, (evidence: Evidence) => unknown]>([
  ['nothing wrong', '', (e) => tell(e, { status: 'verifying' })],
  ['a second charge', 'movedTwice', (e) => e.movements.push(e.movements[0])],
  ['a second refund', 'movedTwice', (e) => e.movements.push(e.movements[1])],
  ['a charge that no reply named', 'movedTwice', (e) => e.movements.push({ ...e.movements[0], reference: '2' })],
  ['a forgotten payment', 'lost', (e) => e.payments.pop()],
  ['a forgotten refund', 'lost', (e) => e.payments[0].refunds?.pop()],
  ['"paid" with no charge', 'falseStatus', (e) => e.movements.shift()],
  ['"failed" of a paid payment', 'falseStatus', (e) => tell(e, { status: 'failed' })],
  ['"failed" of the paying attempt', 'falseStatus', (e) => tell(e, { attempts: [{ number: 1, status: 'failed' }] })],
  ['"failed" of a refund that left', 'falseStatus', (e) => e.told.addRefund('1', { status: 'failed' })],
  ['a webhook that never came', 'eventsLost', (e) => e.webhooks.delete('1 refund.succeeded')],
])('the checker finds %s', (_name, promise, spoil) => {
  const evidence = paidAndRefunded();
  spoil(evidence);
  const broken = Object.entries(check(evidence)).filter(([, references]) => references.length > 0);
  expect(broken.map(([name]) => name).join()).toBe(promise);
});
