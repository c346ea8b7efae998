import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import { query } from '@/e2e/support/postgres';
import { sandboxControl } from '@/e2e/support/sandbox-control';
import { type Stack, startStack } from '@/e2e/support/stack';
import { expectCleanAudit } from './support/audit';
import { flood } from './support/flood';
import { CHARGE, type Load, runLoad } from './support/load';
import { percentile } from './support/report';

const TIMES_CAPACITY = 10;
const SECONDS = 20;
const CHARGE_TEXT = JSON.stringify(CHARGE);
const UNRESOLVED = "SELECT FROM payments WHERE status IN ('processing', 'verifying') LIMIT 1";

let stack: Stack;
test.beforeEach(async () => {
  stack = await startStack({ env: { SANDBOX_URL: '' } });
});
test.afterEach(() => stack.stop());

interface Demand {
  /** What measures the capacity, with so many patient callers. */
  load: Load;
  callers: number;
  request(): string;
  /** What someone else asks meanwhile. It must succeed each time. */
  other(): Promise<unknown>;
}

async function charges(callers: number): Promise<Demand> {
  const { id } = await stack.createPayment(CHARGE);
  const head = `POST /api/v1/payments HTTP/1.1\r\nhost: marra\r\nauthorization: Bearer ${stack.apiKey}\r\ncontent-type: application/json\r\ncontent-length: ${CHARGE_TEXT.length}\r\n`;
  return {
    load: { name: 'Charges', url: `${stack.url}/api/v1/payments`, apiKey: stack.apiKey, body: CHARGE },
    callers,
    request: () => `${head}idempotency-key: ${randomUUID()}\r\n\r\n${CHARGE_TEXT}`,
    other: async () => expect((await stack.api('GET', `/api/v1/payments/${id}`)).status).toBe(200),
  };
}

async function pages(): Promise<Demand> {
  const { checkout_url: url } = await stack.createPayment({ ...CHARGE, source: undefined });
  return {
    load: { name: 'Pages', url },
    callers: 16,
    request: () => `GET ${new URL(url).pathname} HTTP/1.1\r\nhost: marra\r\n\r\n`,
    other: () => stack.createPayment(CHARGE),
  };
}

/** Linux only. */
function peakMegabytes(): number {
  const pid = /"pid":(\d+)/.exec(stack.web.output().slice(0, 10_000))?.[1];
  return Math.round(Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024);
}

/** Asks again a tenth of a second after each answer, until `work` is done. */
async function timesDuring(work: Promise<unknown>, ask: () => Promise<unknown>): Promise<number[]> {
  const times: number[] = [];
  const done = work.then(() => true);
  while (!(await Promise.race([done, sleep(100, false)]))) {
    const startedAt = performance.now();
    await ask();
    times.push(performance.now() - startedAt);
  }
  return times;
}

const spread = (times: number[]): string =>
  `median ${Math.round(percentile(times, 0.5))} ms, p99 ${Math.round(percentile(times, 0.99))} ms`;

const references = (rows: { reference: string }[]): string =>
  rows
    .map(({ reference }) => reference)
    .sort()
    .join();

async function overload({ load, callers, request, other }: Demand, connections: number): Promise<void> {
  const settled = () => expect.poll(() => query(stack.databaseUrl, UNRESOLVED), { timeout: 120_000 }).toEqual([]);
  async function capacity(): Promise<number> {
    // From the time that each takes, since a count leaves out those in flight at the end.
    const { average } = await runLoad(load, { connections: callers, duration: 8 });
    await settled();
    return Math.round((callers * 1_000) / average);
  }
  await capacity();
  const before = await capacity();
  const megabytes = peakMegabytes();

  const perSecond = before * TIMES_CAPACITY;
  const flooding = flood({ url: stack.url, connections, perSecond, seconds: SECONDS, request });
  const [{ due, sent, times, answeredInSeconds }, others] = await Promise.all([flooding, timesDuring(flooding, other)]);
  const endedAt = performance.now();
  await settled();
  const settledMs = Math.round(performance.now() - endedAt);

  console.log(`Capacity: ${before} a second`);
  console.log(`Sent ${Math.round(sent / SECONDS)} a second; ${due - sent} more found no free connection`);
  for (const [status, ofStatus] of Object.entries(times)) {
    console.log(`  ${status}: ${Math.round(ofStatus.length / answeredInSeconds)} a second, ${spread(ofStatus)}`);
  }
  console.log(`Another caller meanwhile: ${spread(others)}`);
  console.log(`The web process's peak memory: ${megabytes} MB before, ${peakMegabytes()} MB after`);
  console.log(`Every outcome known ${settledMs} ms later, and then ${await capacity()} a second`);

  expect(['200', '201', '202', '402', '429', '503']).toEqual(expect.arrayContaining(Object.keys(times)));
  const paid = await query(stack.databaseUrl, "SELECT reference FROM payments WHERE status = 'succeeded'");
  expect(references(await stack.movements()) === references(paid)).toBe(true);
  expectCleanAudit(stack.env);
}

for (const connections of [4_000, 15_000]) {
  test(`Ten times the charges, on ${connections} connections`, async () => overload(await charges(64), connections));
}

test('Ten times the charges, at a provider that takes a second', async () => {
  await sandboxControl(stack.sandboxUrl).addFault({ type: 'delay_before', ms: 1_000, count: 'always' });
  // Nearly as many callers as the sandbox takes calls at once.
  await overload(await charges(500), 15_000);
});

test('Ten times the payment pages', async () => overload(await pages(), 4_000));
