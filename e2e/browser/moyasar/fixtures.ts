import { test as base, expect, type Order } from '@/e2e/browser/checkout/fixtures';
import { type MoyasarStandIn, startMoyasar } from '@/e2e/stand-ins/moyasar/stand-in';
import { type FaultProxy, startFaultProxy } from '@/e2e/support/fault-proxy';

interface Moyasar {
  standIn: MoyasarStandIn;
  /** Both the browser and Marra reach the stand-in through it. */
  proxy: FaultProxy;
  /** A payment of a new merchant's. */
  order(body?: Record<string, unknown>, account?: { applePay?: boolean }): Promise<Order>;
}

export const test = base.extend<{ moyasar: Moyasar }>({
  moyasar: async ({ stack, order, context }, use) => {
    const standIn = await startMoyasar();
    const proxy = await startFaultProxy(standIn.url);
    await context.route(
      ({ hostname }) => hostname !== '127.0.0.1',
      (route) => route.abort(),
    );

    const ofNewMerchant: Moyasar['order'] = async (body, options) => {
      const credentials = { ...standIn.credentials(proxy.url), ...options };
      const apiKey = await stack.addMerchant({ name: 'moyasar', account: standIn.account, credentials });
      return order(body, { apiKey, moved: standIn.moved });
    };
    await use({ standIn, proxy, order: ofNewMerchant });
    await proxy.stop();
    await standIn.stop();
  },
});

export { expect };
