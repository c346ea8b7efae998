import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { StandIn, Variant } from '@/e2e/conformance/stand-in';
import { createApi, type World } from './api';
import { CARDS } from './cards';
import { Gateway, type Payment, type Readings } from './gateway';
import { type Line, lineOf, settlementsOf } from './settlements';

const LIKELIEST: Readings = {
  repeats: 'replayed',
  blindReads: 0,
  refunds: 'one',
  failedTurnsPaid: false,
  declinesAtOnce: false,
  bankCodes: true,
  pageSize: 40,
  pagesShift: false,
};

const SOURCE_CARDS = { pays: CARDS.mada, challenges: CARDS.visa, declines: CARDS.declined };

const CALLS: StandIn['calls'] = {
  charge: { method: 'POST', path: '/v1/payments' },
  capture: { method: 'POST', path: '/capture' },
  void: { method: 'POST', path: '/void' },
  refund: { method: 'POST', path: '/refund' },
};

export interface MoyasarStandIn extends StandIn {
  gateway: Gateway;
  /** The newest payment that was sent for a reference. */
  paymentFor(reference: string): Payment;
  /** Pays out all that has moved since the last time, together with any other lines. */
  settle(others?: Line[]): void;
}

function merchantSide({ gateway, settlements, origin }: World) {
  const paymentsFor = (reference: string) =>
    gateway.all().filter(({ request }) => request.metadata?.reference === reference);
  const paymentFor = (reference: string): Payment => {
    const [payment] = paymentsFor(reference);
    if (!payment) throw new Error(`No payment was sent for ${reference}`);
    return payment;
  };
  let settled = 0;
  return {
    paymentFor,
    moved: async (wanted) =>
      gateway.entries
        .filter(({ reference }) => wanted === undefined || reference === wanted)
        .map(({ kind, reference, amount, currency }) => ({ kind, reference, amount, currency })),
    held: async (reference) =>
      paymentsFor(reference).reduce(
        (sum, { status, request }) => sum + (status === 'authorized' ? request.amount : 0),
        0,
      ),
    async webhook(reference, secret) {
      const data = gateway.present(paymentFor(reference), origin());
      const event = { id: randomUUID(), type: `payment_${data.status}`, created_at: new Date(), account_name: 'Shop' };
      const body = JSON.stringify({ ...event, secret_token: secret, live: false, data });
      return { headers: { 'content-type': 'application/json' }, body };
    },
    async refundInDashboard(reference, amount) {
      gateway.refund(paymentFor(reference), amount);
    },
    settle(others = []) {
      settlements.unshift(...settlementsOf([...gateway.entries.slice(settled).map(lineOf), ...others], gateway.now()));
      settled = gateway.entries.length;
    },
  } satisfies Partial<MoyasarStandIn>;
}

export async function startMoyasar(readings: Partial<Readings> = {}): Promise<MoyasarStandIn> {
  const gateway = new Gateway({ ...LIKELIEST, ...readings });
  const newKey = (kind: string) => `${kind}_test_${randomBytes(20).toString('hex')}`;
  const keys = { secretKey: newKey('sk'), publishableKey: newKey('pk') };
  const origin = () => `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const world: World = { gateway, keys, settlements: [], origin };
  const server = createServer(getRequestListener(createApi(world).fetch, { overrideGlobalObjects: false }));
  // After a stall it would close an idle connection with a request waiting unread.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    provider: 'moyasar',
    url: origin(),
    account: `moyasar_${createHash('sha256').update(keys.publishableKey).digest('hex').slice(0, 16)}`,
    credentials: (url) => ({ ...keys, url }),
    refusedCredentials: (url) => ({ ...keys, secretKey: newKey('sk'), url }),
    calls: CALLS,
    gateway,
    source: async (kind) => (kind === 'invalid' ? 'token_unheardOf' : gateway.tokenize(SOURCE_CARDS[kind])),
    async decideChallenge(action, decision) {
      if (action.type !== 'redirect') throw new Error('Moyasar has only redirects');
      await fetch(action.url, { method: 'POST', body: new URLSearchParams({ decision }), redirect: 'manual' });
    },
    ...merchantSide(world),
    advance(ms) {
      gateway.aheadMs += ms;
    },
    async stop() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

export const variants: Variant[] = [
  { name: 'repeats replayed, one refund', start: () => startMoyasar() },
  {
    name: 'repeats refused, unreadable at first, shifting pages',
    start: () => startMoyasar({ repeats: 'used_given_id', blindReads: 1, pageSize: 3, pagesShift: true }),
  },
  {
    name: 'repeats "already created", several refunds, failures that turn paid',
    start: () =>
      startMoyasar({
        repeats: 'already_created',
        refunds: 'several',
        failedTurnsPaid: true,
        declinesAtOnce: true,
        bankCodes: false,
      }),
  },
];
