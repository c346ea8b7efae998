import { test as base } from '@playwright/test';
import { type FaultProxy, startFaultProxy } from '@/e2e/support/fault-proxy';
import { type Stack, startStack } from '@/e2e/support/stack';
import { optimiseOnlyBusyWasm } from '@/lib/cli/wasm-tiering';
import { type Database, openDatabase } from '@/lib/store/database';

const STACK_TIMEOUT_MS = 180_000;

/** Every call to the provider but the breaker's ping. An open breaker would refuse the next test's payment. */
export const ALL_BUT_PINGS = { path: /^(?!.*reference=ping)/, count: Number.POSITIVE_INFINITY };

interface Fixtures {
  /** Stands between the browser and the web process. */
  network: FaultProxy;
  database: Database;
}

/** The tests of one Playwright worker share a stack, and `page.goto('/shop')` goes to it. */
export const test = base.extend<Fixtures, { stack: Stack }>({
  stack: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      optimiseOnlyBusyWasm();
      const stack = await startStack();
      await use(stack);
      await stack.stop();
    },
    { scope: 'worker', timeout: STACK_TIMEOUT_MS },
  ],
  baseURL: ({ stack }, use) => use(stack.url),
  network: async ({ stack }, use) => {
    const proxy = await startFaultProxy(stack.url);
    await use(proxy);
    await proxy.stop();
    stack.providerProxy.reset();
  },
  database: async ({ stack }, use) => {
    const database = openDatabase(stack.databaseUrl);
    await use(database);
    await database.pool.end();
  },
});

export { expect } from '@playwright/test';
