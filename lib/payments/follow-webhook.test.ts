import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import type { OutsideRequest } from '@/e2e/support/sandbox-control';
import type { CreatePaymentRequest } from '@/lib/contract/requests';
import type { Payment } from '@/lib/domain/payment';
import { receiveWebhooks, type TestWebhooks } from '@/lib/http/provider-webhook.fixtures';
import { PROVIDER_WEBHOOK } from '@/lib/store/queues';
import { waitingJobs } from '@/lib/worker/jobs.fixtures';
import { startTestEngine, type TestEngine } from './engine.fixtures';

// No worker runs here unless a test says so: whatever Marra learns, a webhook led it to.

let t: TestEngine;
let hooks: TestWebhooks;
let changes: number;
beforeEach(async () => {
  t = await startTestEngine({ deadlineMs: 120_000 });
  hooks = await receiveWebhooks(t);
  changes = 0;
});
afterEach(async () => {
  await hooks.stop();
  await t.stop();
});

const becomes = (payment: Payment, state: object) => expect.poll(() => t.load(payment)).toMatchObject(state);
const timeline = ({ id }: Payment, type: string) =>
  t.engine.database.prisma.event.findMany({ where: { paymentId: id, type }, orderBy: { id: 'asc' } });

/** Follows the webhooks of that many more changes at the provider. */
function hear(count = 1) {
  changes += count;
  return hooks.follow(changes);
}

async function settled(status: string, request: Partial<CreatePaymentRequest> = {}) {
  const payment = await t.create({ source: 'tok_ok', ...request });
  await becomes(payment, { status });
  await hear();
  return payment;
}

async function outside({ reference }: Payment, type: OutsideRequest['type'], amount?: number) {
  await t.sandbox.outside({ type, reference, amount } as OutsideRequest);
  await hear();
}

/** The ledger holds exactly what moved at the provider, and that is `expected`. */
async function expectBooks(payment: Payment, ...expected: [string, number][]) {
  const transfers = await t.engine.database.prisma.ledgerTransfer.findMany({ where: { paymentId: payment.id } });
  expect(await t.moved(payment)).toEqual(expected);
  expect(transfers.map(({ kind, amount }) => [kind, Number(amount)]).sort()).toEqual(expected.toSorted());
}

async function told({ id }: Payment) {
  const where = { paymentId: id };
  const events = await t.engine.database.prisma.merchantEvent.findMany({ where, orderBy: { sequence: 'asc' } });
  return events.map(({ type, notice }) => notice ?? type);
}

async function expectPaidOnce(payment: Payment) {
  expect(
    (await timeline(payment, 'payment.status_changed')).filter(({ detail }) =>
      JSON.stringify(detail).includes('succeeded'),
    ),
  ).toHaveLength(1);
  expect((await told(payment)).sort()).toEqual(['payment.succeeded', 'receipt']);
  await expectBooks(payment, ['charge', 1000]);
}

test('an event that only repeats a booked success is noted once, with no job and no call', async () => {
  const held = hooks.proxy.holdRequest({ method: 'POST' });
  const payment = await t.create({ source: 'tok_ok' });
  await held.reached;
  const calls = vi.spyOn((await t.engine.accounts.get(t.providerAccountId)).gate, 'pass');
  held.release();
  await expect.poll(() => timeline(payment, 'webhook.received')).toHaveLength(1);
  expect(await hooks.stored()).toMatchObject([{ type: 'charge.succeeded', paymentId: payment.id }]);
  expect(await waitingJobs(t.engine, PROVIDER_WEBHOOK)).toEqual([]);
  expect(calls).not.toHaveBeenCalled();
});

/** A payment whose charge has run, while the reply to it is held up. */
async function awaitingReply() {
  const reply = t.proxy.holdReply({ method: 'POST', path: '/v1/charges' });
  const payment = await t.create();
  const attempt = t.attempt(payment);
  await reply.answered;
  return { payment, reply, attempt };
}

describe('however a webhook arrives', () => {
  test('before the call returns: paid once, and the slower reply undoes nothing', async () => {
    const { payment, reply, attempt } = await awaitingReply();
    await hear();
    const paid = await t.load(payment);
    expect(paid.status).toBe('succeeded');
    expect(await timeline(payment, 'operation.succeeded')).toMatchObject([{ actor: 'provider' }]);

    reply.release();
    await attempt;
    await t.engine.drain();
    expect((await t.load(payment)).version).toBe(paid.version);
    await expectPaidOnce(payment);
  });

  test('before the provider even replies', async () => {
    const delivery = hooks.proxy.holdReply({});
    await t.sandbox.addFault({ type: 'webhook_first' });
    const payment = await t.create();
    const attempt = t.attempt(payment);
    await hooks.received(1);
    expect((await t.load(payment)).operations).toMatchObject([{ status: 'processing', providerId: null }]);

    await hear();
    delivery.release();
    await attempt;
    await expectPaidOnce(payment);
  });

  test('together with the reply, 200 times over', async () => {
    const payments: Payment[] = [];
    while (payments.length < 200) {
      const replies = t.proxy.holdReply({ method: 'POST', path: '/v1/charges', count: 20 });
      const lookups = t.proxy.holdReply({ path: /lookup\?key=(?!ping)/, count: 20 });
      const batch = await Promise.all(Array.from({ length: 20 }, () => t.create()));
      const attempts = batch.map((payment) => t.attempt(payment));
      const heard = hear(20);
      // Both ways to the result are at their last step, and either may be let go first.
      await expect.poll(() => lookups.requests.length).toBe(20);
      for (const rule of payments.length % 40 ? [lookups, replies] : [replies, lookups]) rule.release();
      await Promise.all([heard, ...attempts]);
      payments.push(...batch);
    }
    await t.engine.drain();
    for (const payment of payments) await expectPaidOnce(payment);
  }, 180_000);

  test('twice, and once more because our answer was lost: one line on the timeline', async () => {
    await t.sandbox.addFault({ type: 'webhook_twice' });
    const passOn = () => hooks.proxy.rewriteReply({}, (reply) => reply);
    const deliveries = [hooks.proxy.cutReply({}), passOn(), passOn()];
    const payment = await settled('succeeded');
    await Promise.all(deliveries.map(({ answered }) => answered));
    await hooks.work();

    expect(await timeline(payment, 'webhook.received')).toMatchObject([
      { actor: 'provider', detail: { type: 'charge.succeeded' } },
    ]);
    await expectPaidOnce(payment);
  });

  test('late: "authorized" after the hold was released changes nothing', async () => {
    const late = await t.sandbox.addFault({ type: 'webhook_late' });
    const payment = await t.create({ source: 'tok_ok', capture: 'manual' });
    await becomes(payment, { status: 'authorized' });
    await outside(payment, 'void');
    const { version } = await t.load(payment);

    await late.release();
    await hear();
    expect((await hooks.stored()).map(({ type }) => type)).toEqual(['void.succeeded', 'charge.authorized']);
    expect(await t.load(payment)).toMatchObject({ status: 'canceled', version });
    await expectBooks(payment);
  });

  test('reversed: a refund is heard of before its charge', async () => {
    await t.sandbox.addFault({ type: 'webhook_reversed' });
    const { payment, reply, attempt } = await awaitingReply();
    const second = hooks.proxy.holdRequest({ body: 'charge.succeeded' });
    await outside(payment, 'refund', 300);
    expect(await t.load(payment)).toMatchObject({ status: 'succeeded', amountRefunded: 300 });

    await second.reached;
    second.release();
    reply.release();
    await Promise.all([hear(), attempt]);
    await expectBooks(payment, ['charge', 1000], ['refund', 300]);
  });

  test('never, with the reply lost too: the key that we held before sending resolves it', async () => {
    await t.sandbox.addFault({ type: 'webhook_never' });
    const hiding = await t.sandbox.addFault({ type: 'not_found' });
    const payment = await t.create({ source: 'tok_ok' });
    await becomes(payment, { status: 'verifying', operations: [{ providerId: null }] });

    await hiding.release();
    await t.workAfter(60_000);
    await expectPaidOnce(payment);
    expect(hooks.proxy.requests).toEqual([]);
  });

  test('only once the provider has stopped hiding the charge', async () => {
    const hiding = await t.sandbox.addFault({ type: 'not_found' });
    const payment = await t.create({ source: 'tok_ok' });
    await becomes(payment, { status: 'verifying' });
    await settled('succeeded');
    expect(hooks.proxy.requests).toHaveLength(1);

    await hiding.release();
    await hear();
    await expectPaidOnce(payment);
  });

  test('while the provider is silent: a worker finishes what it began', async () => {
    const payment = await settled('succeeded');
    await t.sandbox.addFault({ type: 'error_before', call: 'inspect' });
    await outside(payment, 'refund', 300);
    expect((await t.load(payment)).amountRefunded).toBe(0);

    await t.workAfter(60_000);
    await expectBooks(payment, ['charge', 1000], ['refund', 300]);
  });
});

describe('what is done at the provider reaches the payment and the ledger once', () => {
  test('a capture, two refunds and a reversal, heard of together', async () => {
    const payment = await settled('authorized', { capture: 'manual' });
    const { reference } = payment;
    for (const [type, amount] of [
      ['capture', 900],
      ['refund', 100],
      ['refund', 100],
      ['reversal', 700],
    ] as const) {
      await t.sandbox.outside({ type, reference, amount });
    }
    await hear(4);

    expect(await t.load(payment)).toMatchObject({ amountCaptured: 900, amountRefunded: 200, amountReversed: 700 });
    await expectBooks(payment, ['charge', 900], ['refund', 100], ['refund', 100], ['reversal', 700]);
  });

  test('a dashboard refund that races our own of the same amount, whose reply was lost', async () => {
    const payment = await settled('succeeded');
    const hiding = await t.sandbox.addFault({ type: 'not_found', kind: 'refund' });
    await t.request(payment, { type: 'refund', amount: 300 });
    await hiding.reached();
    await outside(payment, 'refund', 300);
    expect((await t.load(payment)).amountRefunded).toBe(0);

    await hiding.release();
    await hear();
    await t.workAfter(60_000);
    expect(await t.load(payment)).toMatchObject({ amountRefunded: 600, cases: [] });
    await expectBooks(payment, ['charge', 1000], ['refund', 300], ['refund', 300]);
  });

  test.each([
    ['refund_succeeds', 300, 'refund.succeeded'],
    ['refund_fails', 0, 'refund.failed'],
  ] as const)('a pending refund: %s', async (type, amountRefunded, news) => {
    const payment = await settled('succeeded');
    await t.sandbox.addFault({ type: 'pending', kind: 'refund' });
    await t.request(payment, { type: 'refund', amount: 300 });
    await hear();
    await expectBooks(payment, ['charge', 1000]);

    await outside(payment, type);
    expect(await t.load(payment)).toMatchObject({ amountRefunded });
    expect((await told(payment)).filter((one) => one.startsWith('refund.'))).toEqual([news]);
  });

  test('a refund that comes back', async () => {
    const payment = await settled('succeeded');
    await t.request(payment, { type: 'refund', amount: 300 });
    await hear();
    await becomes(payment, { amountRefunded: 300 });
    await outside(payment, 'refund_fails');

    expect(await t.load(payment)).toMatchObject({ amountRefunded: 0, cases: [{ kind: 'failed_refund' }] });
    await expectBooks(payment, ['charge', 1000], ['refund', 300], ['refund_failure', 300]);
  });

  test('a dispute that is opened, lost, and then won', async () => {
    const payment = await settled('succeeded');
    await outside(payment, 'dispute');
    await outside(payment, 'dispute_lost');
    expect(await t.load(payment)).toMatchObject({ amountDisputed: 1000, cases: [{ resolvedAt: null }] });
    await outside(payment, 'dispute_won');

    expect(await t.load(payment)).toMatchObject({ amountDisputed: 0, cases: [{ kind: 'dispute', resolution: 'won' }] });
    expect((await told(payment)).slice(2)).toEqual(['dispute.opened', 'dispute.lost', 'dispute.won']);
    await expectBooks(payment, ['charge', 1000], ['dispute', 1000], ['dispute_return', 1000]);
  });

  test.each([
    [
      'late_charge',
      'refund',
      [
        ['charge', 1000],
        ['refund', 1000],
      ],
    ],
    ['late_hold', 'void', []],
  ] as [OutsideRequest['type'], string, [string, number][]][])('a %s gets a %s', async (type, kind, moved) => {
    const payment = await settled('failed', { source: 'tok_declined' });
    await outside(payment, type);
    await hear();

    expect(await t.load(payment)).toMatchObject({
      status: 'failed',
      amountCaptured: 0,
      operations: [{ status: 'failed' }, { kind, status: 'succeeded' }],
      cases: [{ kind: 'late_money' }],
    });
    await expectBooks(payment, ...moved);
  });
});
