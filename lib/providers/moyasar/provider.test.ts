import { randomUUID } from 'node:crypto';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { CARDS } from '@/e2e/stand-ins/moyasar/cards';
import { startMoyasar } from '@/e2e/stand-ins/moyasar/stand-in';
import { startFaultProxy } from '@/e2e/support/fault-proxy';
import { givenIdOf } from './operations';
import { moyasarProvider } from './provider';

const { signal } = new AbortController();
const ALWAYS = { from: new Date(0), to: new Date('2999-01-01') };

async function setUp(readings = {}) {
  const standIn = await startMoyasar(readings);
  const proxy = await startFaultProxy(standIn.url);
  onTestFinished(() => Promise.all([proxy.stop(), standIn.stop()]));
  const connect = (credentials) => moyasarProvider.connect({ account: standIn.account, mode: 'sandbox', credentials });
  const adapter = connect(standIn.credentials(proxy.url));
  const request = (card = CARDS.mada) => ({
    ...{ kind: 'charge', key: randomUUID(), reference: '123456789012', amount: 10_000, currency: 'SAR' },
    charge: { source: standIn.gateway.tokenize(card), method: 'card', capture: 'automatic', returnUrl: 'http://r/1' },
  });
  async function pay(card = CARDS.mada) {
    const sent = request(card);
    const { action } = await adapter.send(sent, signal);
    if (action) await standIn.decideChallenge(action, 'pass');
    return adapter.lookup(sent, signal);
  }
  return { standIn, proxy, connect, adapter, request, pay };
}

async function readAll(list) {
  const items = [];
  let cursor = null;
  do {
    const page = await list(ALWAYS, cursor, signal);
    items.push(...page.items);
    cursor = page.cursor;
  } while (cursor);
  return items;
}

test('a charge has a version 4 id from its key, and forces 3-D Secure', async () => {
  const { adapter, proxy, request } = await setUp();
  const sent = request();
  const { providerId } = await adapter.send(sent, signal);
  expect([z.uuidv4().parse(providerId), (await adapter.prepare(sent, signal)).providerId]).toEqual([
    providerId,
    providerId,
  ]);
  expect(givenIdOf(`${sent.key}0`)).not.toBe(providerId);
  expect(JSON.parse(proxy.requests[0].body)).toMatchObject({
    given_id: providerId,
    apply_coupon: false,
    source: { '3ds': true },
  });
});

test.each(['used_given_id', 'already_created'])(
  'a repeat refused as %s means that the payment exists',
  async (repeats) => {
    const { adapter, request } = await setUp({ repeats, blindReads: 1 });
    const sent = request();
    const first = await adapter.send(sent, signal);
    expect([await adapter.send(sent, signal), await adapter.send(sent, signal)]).toEqual([
      { kind: 'in_progress', providerId: first.providerId },
      first,
    ]);
  },
);

test.each([true, false])('declines say only what is safe (bank codes: %s)', async (bankCodes) => {
  const { pay } = await setUp({ bankCodes });
  const codes = {
    noFunds: 'insufficient_funds',
    expired: 'expired_card',
    overLimit: 'limit_exceeded',
    notEnrolled: 'authentication_failed',
    lost: 'card_declined',
    stolen: 'card_declined',
    unspecified: 'card_declined',
  };
  for (const [card, code] of Object.entries(codes)) {
    expect(await pay(CARDS[card]), card).toMatchObject({
      kind: 'declined',
      code,
      holdPossible: card === 'unspecified',
    });
  }
});

describe('what is not Moyasar’s word is unknown', () => {
  test.each([400, 401, 403, 404, 503])('an HTML %i', async (status) => {
    const { adapter, proxy, request } = await setUp();
    proxy.answer({ count: Number.POSITIVE_INFINITY }, status, { body: '<html>Blocked' });
    for (const call of ['send', 'lookup', 'close']) {
      expect(await adapter[call](request(), signal)).toEqual({ kind: 'unknown', reason: `http_${status}` });
    }
  });

  test.each([
    ['another payment', { id: randomUUID() }],
    ['a new status', { status: 'on_hold' }],
    ['a card check', { status: 'verified' }],
  ])('%s', async (_name, changes) => {
    const { adapter, proxy, request } = await setUp();
    proxy.rewriteReply({}, ({ status, body }) => ({
      status,
      body: JSON.stringify({ ...JSON.parse(body), ...changes }),
    }));
    expect((await adapter.send(request(), signal)).kind).toBe('unknown');
  });
});

test('the read before a refund gives up at its own deadline, though garbage is collected meanwhile', async () => {
  const { adapter, proxy, request, pay } = await setUp();
  const { providerId: chargeProviderId } = await pay();
  const read = proxy.holdRequest({ method: 'GET' });
  const refund = { ...request(), kind: 'refund', charge: null, chargeProviderId, refundedBefore: 0 };
  const outcome = adapter.send(refund, signal);

  await Promise.race([read.reached, outcome]);
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();

  expect(await outcome).toEqual({ kind: 'not_sent', reason: 'timeout' });
});

test('keys are of one mode, and are tried at Moyasar', async () => {
  const modeOf = (secretKey, publishableKey) => moyasarProvider.describeKeys({ secretKey, publishableKey })?.mode;
  expect([modeOf('sk_test_a', 'pk_test_a'), modeOf('sk_live_a', 'pk_live_a')]).toEqual(['sandbox', 'live']);
  // Swapped, the secret key would be given to every browser.
  expect([modeOf('sk_live_a', 'pk_test_a'), modeOf('pk_test_a', 'sk_test_a')]).toEqual([undefined, undefined]);

  const { adapter, standIn, connect } = await setUp();
  expect(await adapter.identify(signal)).toBe(standIn.account);
  await expect(connect(standIn.refusedCredentials(standIn.url)).identify(signal)).rejects.toThrow('refused');
});

test('settlements name what movements name, split fees from VAT, and add up to their payouts', async () => {
  const { adapter, standIn, pay } = await setUp({ pageSize: 2, pagesShift: true });
  const { gateway } = standIn;
  const other = { payment_id: null, currency: 'SAR', payment_amount: 0, transacted_at: new Date() };
  for (const type of ['platform_duties', 'installment', 'chargeback_penalty']) {
    gateway.refund(gateway.find((await pay()).providerId), 400);
    gateway.void(gateway.find((await pay()).providerId));
    standIn.settle([{ ...other, type, amount: -115, fee: 115, tax: 15 }]);
  }
  const lines = await readAll(adapter.settlements);
  const ofKind = (wanted) => lines.filter(({ kind }) => kind === wanted);
  const names = (items) =>
    items.map(({ kind, providerId, amount }) => `${kind} ${providerId} ${Math.abs(amount)}`).sort();
  expect(names(['charge', 'refund', 'reversal'].flatMap(ofKind))).toEqual(names(await readAll(adapter.movements)));
  expect(ofKind('charge')).toMatchObject(Array(6).fill({ amount: 10_000, fee: 200, vat: 30 }));
  expect(ofKind('fee')).toMatchObject(Array(2).fill({ amount: 0, fee: 100, vat: 15 }));
  expect([ofKind('payout').length, ofKind('other').length]).toEqual([3, 1]);
  expect(lines.reduce((sum, { amount, fee, vat }) => sum + amount - fee - vat, 0)).toBe(0);
});
