import { randomUUID } from 'node:crypto';
import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import type { FaultProxy, Match } from '@/e2e/support/fault-proxy';
import { query } from '@/e2e/support/postgres';
import { checkoutPath, ORDER, stackForFile } from './api.fixtures';

const { stack, post, fetchPayment, moved } = stackForFile();
const ALWAYS = Number.POSITIVE_INFINITY;
const CHARGE = ['charge', ORDER.amount];
const HELD = { source: 'tok_ok', capture: 'manual' };

let webhooks: FaultProxy;
beforeAll(async () => {
  webhooks = await stack.receiveWebhooks();
});
afterEach(() => webhooks.reset());

const OPERATIONS = [
  { kind: 'charge', given: {}, body: { attempt: 1, source: 'tok_ok' }, ends: { status: 'succeeded' }, moves: [CHARGE] },
  {
    kind: 'capture',
    given: HELD,
    verb: 'capture',
    body: { amount: 600 },
    ends: { amount_captured: 600 },
    moves: [['charge', 600]],
  },
  { kind: 'void', given: HELD, verb: 'cancel', body: {}, ends: { status: 'canceled' }, moves: [] },
  {
    kind: 'refund',
    given: { source: 'tok_ok' },
    verb: 'refunds',
    body: { amount: 600 },
    ends: { amount_refunded: 600 },
    moves: [CHARGE, ['refund', 600]],
  },
];

interface Journey {
  /** Makes the request, always under the same key. */
  ask(): Promise<{ status: number }>;
  send: Match;
  reference: string;
}

const CUTS: Record<string, (journey: Journey) => Promise<void>> = {
  async 'before the request arrives'({ ask, send }) {
    const cut = stack.providerProxy.cutRequest(send);
    await ask();
    await cut.reached;
  },

  async 'after the provider acts'({ ask, send }) {
    const cut = stack.providerProxy.cutReply(send);
    await ask();
    await cut.answered;
  },

  async 'before the result is saved'({ ask, send, reference }) {
    const lookups = stack.providerProxy.cutRequest({ path: new RegExp(`lookup.*${reference}`), count: ALWAYS });
    const held = stack.providerProxy.holdReply(send);
    const asking = ask().catch(() => 'no reply');
    await held.answered;
    await stack.web.kill();
    await asking;
    lookups.release();
    await stack.web.restart();
  },

  async 'during the webhook'({ ask, send, reference }) {
    const lookups = stack.providerProxy.cutRequest({ path: new RegExp(`lookup.*${reference}`), count: ALWAYS });
    stack.providerProxy.cutReply(send);
    const deliveries = [webhooks.cutRequest({ body: reference }), webhooks.cutReply({ body: reference })];
    expect((await ask()).status).toBe(202);
    // The second delivery is stored, and the provider, hearing nothing, makes a third.
    await deliveries[1]?.answered;
    await expect.poll(() => webhooks.requests.filter(({ body }) => body.includes(reference)).length).toBeGreaterThan(2);
    expect((await ask()).status).toBe(202);
    lookups.release();
  },
};

describe.each(OPERATIONS)('a $kind', ({ kind, given, verb, body, ends, moves }) => {
  test.each(Object.keys(CUTS))('that is cut %s happens once, and the status agrees', async (cut) => {
    const payment = await stack.createPayment({ ...ORDER, ...given });
    const { id, reference } = payment;
    const timeline = async () =>
      (await stack.api('GET', `/api/v1/payments/${id}/timeline`)).body.data.map(({ type }) => type);
    // The set-up's own webhook must not be the one that is cut.
    if (verb) await expect.poll(timeline).toContain('webhook.received');
    webhooks.reset();

    const [path, key] = [verb ? `/api/v1/payments/${id}/${verb}` : `${checkoutPath(payment)}/attempts`, randomUUID()];
    const ask = () => post(path, body, { key });
    await CUTS[cut]?.({ ask, send: { method: 'POST', path: `/v1/${kind}s` }, reference });

    await expect.poll(() => fetchPayment(payment)).toMatchObject(ends);
    expect([200, 201]).toContain((await ask()).status);
    expect(await moved(payment)).toEqual(moves);
    const booked = await query(
      stack.databaseUrl,
      'SELECT kind, amount::int FROM ledger_transfers WHERE payment_id = $1 ORDER BY kind',
      [id],
    );
    expect(booked.map(({ kind, amount }) => [kind, amount])).toEqual(moves);
    expect(await timeline()).not.toContain('operation.failed');
  });
});
