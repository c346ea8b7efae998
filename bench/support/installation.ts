import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { callApi } from '@/e2e/support/http';
import { query, testFolder } from '@/e2e/support/postgres';
import { environmentWith } from '@/e2e/support/process';
import { runNpm } from '@/e2e/support/run-npm';
import { sandboxControl } from '@/e2e/support/sandbox-control';
import { freePort } from '@/lib/cli/ports';
import { readDemoCredentials } from '@/lib/platform/demo';
import { readSettings } from '@/lib/platform/settings';
import { newSandboxAccount } from '@/lib/providers/sandbox/account';
import { openDatabase } from '@/lib/store/database';
import { createApiKey, createMerchant } from '@/lib/store/merchants';
import { expectCleanAudit } from './audit';

export type OnEnd = (stop: () => Promise<unknown>) => void;
export type Installation = Awaited<ReturnType<typeof startInstallation>>;

const QUIET_MS = 300;
const WORK_LEFT = `SELECT
  (SELECT count(*) FROM pgboss.job WHERE state < 'completed' AND name LIKE '%-webhook')
  + (SELECT count(*) FROM operations WHERE next_check_at IS NOT NULL AND status IN ('processing', 'verifying')) AS left,
  (SELECT max(received_at)::text FROM provider_webhooks WHERE body IS NOT NULL) AS heard`;

/** A plain `npm start` on a new data folder: every setting but the ports is its default. */
export async function startInstallation(onEnd: OnEnd, given: Record<string, string> = {}) {
  const [PORT, SANDBOX_PORT] = (await Promise.all([freePort(), freePort()])).map(String);
  const env = environmentWith({ PORT, SANDBOX_PORT, MARRA_DATA_DIR: join(testFolder(), 'data'), ...given });
  const npm = await runNpm(['start'], env, 'Press Ctrl-C', onEnd);
  const { localUrl: url, databaseUrl, dataDir, secret } = readSettings(env);
  const sandboxUrl = `http://127.0.0.1:${SANDBOX_PORT}`;
  const sql = (text: string, values?: unknown[]) => query(databaseUrl, text, values);
  return {
    url,
    sandboxUrl,
    databaseUrl,
    env,
    npm,
    sql,
    sandbox: sandboxControl(sandboxUrl),
    /** Of the demo merchant, whose provider sends a webhook for each charge. */
    demoKey: readDemoCredentials(dataDir).api_key,
    /** A merchant whose provider sends no webhooks. */
    async addMerchant(providerUrl?: string) {
      const database = openDatabase(databaseUrl);
      const provider = newSandboxAccount(providerUrl);
      const ids = await createMerchant(database, secret, { name: 'Bench', timeZone: 'Asia/Riyadh', provider });
      const key = await createApiKey(database, ids.merchantId, 'sandbox');
      await database.pool.end();
      return { ...ids, key, account: provider.account };
    },
    api: (key: string, method: string, path: string, options: Parameters<typeof callApi>[2] = {}) =>
      callApi(method, url + path, { ...options, headers: { authorization: `Bearer ${key}` } }),
    /** Waits until no payment is unresolved, no job waits and no more webhooks arrive. Gives how long that took. */
    async settled(): Promise<number> {
      const startedAt = performance.now();
      let last = { heard: '', at: startedAt };
      const isQuiet = async () => {
        const [{ left, heard }] = await sql(WORK_LEFT);
        if (heard !== last.heard || Number(left) > 0) last = { heard, at: performance.now() };
        return performance.now() - last.at > QUIET_MS;
      };
      await expect.poll(isQuiet, { timeout: 300_000, intervals: [100] }).toBe(true);
      return last.at - startedAt;
    },
    expectCleanAudit: (...options: string[]) => expectCleanAudit(env, ...options),
  };
}

export const test = base.extend<{ onEnd: OnEnd; marra: Installation }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  onEnd: async ({}, use) => {
    const stops = [];
    await use((stop) => stops.unshift(stop));
    for (const stop of stops) await stop();
  },
  marra: async ({ onEnd }, use) => use(await startInstallation(onEnd)),
});
