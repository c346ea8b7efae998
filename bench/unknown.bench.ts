import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { Client } from 'undici';
import { type Installation, test } from './support/installation';
import { CHARGE, runLoad } from './support/load';

const LEFT_UNKNOWN = 10_000;
const OUTAGE_MS = 30_000;
const CUSTOMERS = 2_000;
/** Two of the server's long polls. */
const WATCH_MS = 40_000;
/** PostgreSQL publishes an idle connection's counts this late at most. */
const STATISTICS_MS = 11_000;

const WORKER = /server\/worker\.js/;
const PROVIDER = /server\/sandbox\.js/;

function whileStopped<Result>(marra: Installation, program: RegExp, work: () => Promise<Result>): Promise<Result> {
  const pid = marra.npm.pidOf(program);
  process.kill(pid, 'SIGSTOP');
  return work().finally(() => process.kill(pid, 'SIGCONT'));
}

/** The provider takes each charge, loses its reply, and fails every lookup until the fault is released. */
async function leaveUnknown(marra: Installation, amount: number) {
  const { key: apiKey, account } = await marra.addMerchant();
  const always = { account, count: 'always' } as const;
  // It still answers pings, or Marra would stop taking charges after the first few.
  await marra.sandbox.addFault({ type: 'delay_before', ms: 0, call: 'lookup', reference: 'ping', ...always });
  await marra.sandbox.addFault({ type: 'error_after', ...always });
  const fault = await marra.sandbox.addFault({ type: 'error_before', call: 'lookup', ...always });
  const load = { name: 'Charges', url: `${marra.url}/api/v1/payments`, apiKey, body: CHARGE };
  await whileStopped(marra, WORKER, () => runLoad(load, { connections: 32, amount }));
  const unknown = await marra.sql("SELECT token FROM payments WHERE status = 'verifying'");
  expect(unknown).toHaveLength(amount);
  return { fault, tokens: unknown.map(({ token }) => token) };
}

test('Payments left unknown by an outage', async ({ marra }) => {
  const { fault } = await leaveUnknown(marra, LEFT_UNKNOWN);
  await whileStopped(marra, PROVIDER, () => sleep(OUTAGE_MS));
  const endedAt = performance.now();
  await fault.release();
  const waitedMs = performance.now() - endedAt + (await marra.settled());
  console.log(`${LEFT_UNKNOWN} unknown payments were resolved ${(waitedMs / 1000).toFixed(1)} s after the outage`);
  expect(await marra.sql("SELECT FROM payments WHERE status = 'succeeded'")).toHaveLength(LEFT_UNKNOWN);
  expect(await marra.sandbox.movements()).toHaveLength(LEFT_UNKNOWN);
  marra.expectCleanAudit();
});

/** Nearly every query is a transaction of its own. */
async function queriesPerSecond(marra: Installation): Promise<number> {
  const sql = 'SELECT sum(xact_commit + xact_rollback)::int AS count FROM pg_stat_database';
  await sleep(STATISTICS_MS);
  const [before] = await marra.sql(sql);
  await sleep(WATCH_MS);
  const [after] = await marra.sql(sql);
  return (after.count - before.count) / (WATCH_MS / 1000);
}

test('Customers waiting on "verifying"', async ({ marra }) => {
  const { fault, tokens } = await leaveUnknown(marra, CUSTOMERS);
  const watching = tokens.map(async (token, index) => {
    // They come over one long poll's time, and so keep asking again all through it.
    await sleep((index / CUSTOMERS) * (WATCH_MS / 2));
    let seen = { status: 'verifying', version: 0 };
    const browser = new Client(marra.url);
    while (seen.status !== 'succeeded') {
      const path = `/api/checkout/${token}?after_version=${seen.version}`;
      const { statusCode, body } = await browser.request({ method: 'GET', path });
      // Not `expect`, which reports a step for each of thousands of polls.
      if (statusCode !== 200) throw new Error(`A poll was answered with ${statusCode}`);
      seen = await body.json();
    }
    await browser.close();
  });
  await sleep(WATCH_MS / 2);
  const withWorker = await queriesPerSecond(marra);
  const alone = await whileStopped(marra, WORKER, () => queriesPerSecond(marra));
  console.log(
    `${CUSTOMERS} waiting: ${alone.toFixed(1)} queries a second, or ${withWorker.toFixed(1)} with the worker's`,
  );
  await fault.release();
  await Promise.all(watching);
  marra.expectCleanAudit();
});
