import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { startWholeApi, type WholeApi } from '@/app/api/v1/whole-api.fixtures';
import { type FaultProxy, startFaultProxy } from '@/e2e/support/fault-proxy';
import { Marra, type MarraOptions, type PaymentRequest } from '.';

let amounts = 1_000;

/** The real API, and a client that reaches it through a fault proxy. Each is there once the tests begin. */
export function withApi() {
  const clientWith = (options: Partial<MarraOptions> = {}) =>
    new Marra({ url: t.network.url, apiKey: t.api.call.key, timeoutMs: 60_000, ...options });
  const t = {
    api: undefined as unknown as WholeApi,
    network: undefined as unknown as FaultProxy,
    marra: undefined as unknown as Marra,
    clientWith,
    /** With an amount of its own, which finds its money at the provider even if no reply ever came. */
    charge: (more: Partial<PaymentRequest> = {}): PaymentRequest => ({
      amount: ++amounts,
      currency: 'SAR',
      source: 'tok_ok',
      ...more,
    }),
    moved: async ({ amount }: { amount: number }) =>
      (await t.api.sandbox.movements()).filter((movement) => movement.amount === amount).map(({ kind }) => kind),
    /** A payment that has got past any doubt. */
    async settled(more: Partial<PaymentRequest> = {}) {
      const result = await t.marra.payments.create(t.charge(more), { key: randomUUID(), waitMs: 60_000 });
      if (!('payment' in result)) throw new Error(`The payment is ${result.outcome}`);
      return result.payment;
    },
  };
  beforeAll(async () => {
    t.api = await startWholeApi();
    t.network = await startFaultProxy(t.api.url);
    t.marra = clientWith();
  });
  beforeEach(() => t.network.reset());
  afterAll(async () => {
    await t.network.stop();
    await t.api.stop();
  });
  return t;
}
