import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import autocannon from 'autocannon';
import { query } from '@/e2e/support/postgres';
import { type Stack, startStack } from '@/e2e/support/stack';
import { percentile } from './support/report';

const TIMES_CAPACITY = 10;
const OVERLOAD_SECONDS = 20;
const TICK_MS = 5;
/** Well past the charges that Marra admits, so that a request seldom finds every connection busy. */
const CONNECTIONS = 4_000;
const CHARGE = JSON.stringify({ amount: 18_600, currency: 'SAR', source: 'tok_ok' });

let stack: Stack;
test.beforeAll(async () => {
  stack = await startStack({ env: { SANDBOX_URL: '' } });
});
test.afterAll(() => stack.stop());

/** Charges a second that 64 patient callers get. */
async function capacity(): Promise<number> {
  const headers = { authorization: `Bearer ${stack.apiKey}`, 'content-type': 'application/json' };
  const setupRequest = (next) => ({ ...next, headers: { ...headers, 'idempotency-key': randomUUID() } });
  const requests = [{ method: 'POST', path: '/api/v1/payments', body: CHARGE, setupRequest }];
  const result = await autocannon({ url: stack.url, connections: 64, duration: 5, requests });
  return Math.round(result['2xx'] / result.duration);
}

/** Linux only. */
function peakMegabytes(): number {
  const pid = /"pid":(\d+)/.exec(stack.web.output().slice(0, 10_000))?.[1];
  return Math.round(Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024);
}

/** Sends on a schedule, whatever the answers. Plain sockets, since a full client would be the slowest part. */
async function flood(perSecond: number) {
  const { hostname, port } = new URL(stack.url);
  const head = `POST /api/v1/payments HTTP/1.1\r\nhost: marra\r\nauthorization: Bearer ${stack.apiKey}\r\ncontent-type: application/json\r\ncontent-length: ${CHARGE.length}\r\n`;
  const idle: Socket[] = [];
  const sentAt = new Map<Socket, number>();
  const times: Record<string, number[]> = {};
  for (let count = 0; count < CONNECTIONS; count++) {
    const socket = connect(Number(port), hostname).on('data', (bytes) => {
      if (bytes.toString('latin1', 0, 5) !== 'HTTP/') return;
      const status = bytes.toString('latin1', 9, 12);
      times[status] ??= [];
      times[status].push(performance.now() - sentAt.get(socket));
      sentAt.delete(socket);
      idle.push(socket);
    });
    await once(socket, 'connect');
    idle.push(socket);
  }

  const startedAt = performance.now();
  let [due, sent] = [0, 0];
  for (let elapsed = 0; elapsed < OVERLOAD_SECONDS * 1_000; elapsed = performance.now() - startedAt) {
    for (; due < (elapsed * perSecond) / 1_000; due++) {
      const socket = idle.shift();
      if (!socket) continue;
      sentAt.set(socket, performance.now());
      socket.write(`${head}idempotency-key: ${randomUUID()}\r\n\r\n${CHARGE}`);
      sent++;
    }
    await sleep(TICK_MS);
  }
  await expect.poll(() => sentAt.size, { timeout: 60_000 }).toBe(0);
  for (const socket of idle) socket.destroy();
  return { due, sent, times };
}

/** Reads a payment ten times a second until `work` is done. Each must be answered. */
async function readsDuring(work: Promise<unknown>, id: string): Promise<number[]> {
  const times: number[] = [];
  const done = work.then(() => true);
  while (!(await Promise.race([done, sleep(100, false)]))) {
    const startedAt = performance.now();
    expect((await stack.api('GET', `/api/v1/payments/${id}`)).status).toBe(200);
    times.push(performance.now() - startedAt);
  }
  return times;
}

const spread = (times: number[]): string =>
  `${times.length}, median ${Math.round(percentile(times, 0.5))} ms, p99 ${Math.round(percentile(times, 0.99))} ms`;

test('Ten times the charges that Marra can serve', async () => {
  const { id } = await stack.createPayment(JSON.parse(CHARGE));
  await capacity();
  const before = await capacity();
  const megabytes = peakMegabytes();

  const flooding = flood(before * TIMES_CAPACITY);
  const [{ due, sent, times }, reads] = await Promise.all([flooding, readsDuring(flooding, id)]);
  const endedAt = performance.now();
  const unresolved = "SELECT FROM payments WHERE status IN ('processing', 'verifying') LIMIT 1";
  await expect.poll(() => query(stack.databaseUrl, unresolved), { timeout: 120_000 }).toEqual([]);
  const settledMs = Math.round(performance.now() - endedAt);

  console.log(`Capacity: ${before} charges a second`);
  console.log(`Offered ${Math.round(sent / OVERLOAD_SECONDS)} a second; ${due - sent} more found no free connection`);
  for (const [status, ofStatus] of Object.entries(times)) console.log(`  ${status}: ${spread(ofStatus)}`);
  console.log(`Reads meanwhile: ${spread(reads)}`);
  console.log(`The web process's peak memory: ${megabytes} MB before, ${peakMegabytes()} MB after`);
  console.log(`Every outcome known ${settledMs} ms later, and then ${await capacity()} charges a second`);

  expect(['201', '202', '402', '429', '503']).toEqual(expect.arrayContaining(Object.keys(times)));
  await expect.poll(() => query(stack.databaseUrl, unresolved), { timeout: 120_000 }).toEqual([]);
  const paid = await query(stack.databaseUrl, "SELECT reference FROM payments WHERE status = 'succeeded'");
  const references = (rows: { reference: string }[]): string =>
    rows
      .map(({ reference }) => reference)
      .sort()
      .join();
  expect(references(await stack.movements()) === references(paid)).toBe(true);
});
