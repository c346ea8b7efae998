import { type Browser, expect, test } from '@playwright/test';
import { signIn } from '@/e2e/browser/console/helpers';
import { query } from '@/e2e/support/postgres';
import { type Stack, startStack } from '@/e2e/support/stack';
import { openDatabase } from '@/lib/store/database';
import { createMerchant } from '@/lib/store/merchants';
import { ask, drawSamples, QUESTIONS, type Question } from './console-questions';
import { seedPayments } from './seed';
import { alternate, CHARGE, reportRates } from './support/load';
import { percentile, reportTable } from './support/report';

/** Such as BENCH_SIZES=20000,200000 for a quick run. */
const SIZES = (process.env.BENCH_SIZES ?? '200000,2000000').split(',').map(Number);
const ROUNDS = 60;
const WARM_UP_ROUNDS = 5;
const TIMEOUT_MS = 3_600_000;
const NEWLINE = 0x0a;
const MERCHANTS = [
  { name: 'Large', timeZone: 'Asia/Riyadh', share: 0.9 },
  { name: 'Small', timeZone: 'Europe/London', share: 0.1 },
];

/** Asks as a browser with no scripts does, so every answer that is not a redirect is a whole page. */
async function openConsole(browser: Browser, stack: Stack) {
  const signedIn = await browser.newPage({ baseURL: stack.url });
  await signIn(signedIn, stack.operator);
  const storageState = await signedIn.context().storageState();
  await signedIn.close();
  const page = await browser.newPage({ storageState, javaScriptEnabled: false });
  await page.goto(`${stack.url}/console`);
  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join('; ');
  const hidden: [string, string][] = [];
  for (const input of await page.locator('form:has(#query) [type=hidden]').all()) {
    hidden.push([String(await input.getAttribute('name')), await input.inputValue()]);
  }
  await page.close();

  const send = (path: string, fields?: Record<string, string>) => {
    const body = new FormData();
    for (const [name, value] of [...hidden, ...Object.entries(fields ?? {})]) body.append(name, value);
    const headers = { cookie, origin: stack.url };
    return fetch(stack.url + path, { headers, redirect: 'manual', ...(fields && { method: 'POST', body }) });
  };
  const request = (question: Question) => {
    if ('text' in question) return send('/console', { query: question.text });
    if ('card' in question) return send('/console', question.card);
    if ('list' in question) return send(`/console?${new URLSearchParams(question.list)}`);
    return send(`/console/overview?${new URLSearchParams(question.overview)}`);
  };
  const answer = async (question: Question) => {
    const reply = await request(question);
    await reply.arrayBuffer();
    const isAnswer = reply.status === 200 || reply.headers.get('location')?.startsWith('/console/payments/');
    if (!isAnswer) throw new Error(`${JSON.stringify(question)} was answered with ${reply.status}`);
  };
  return { send, answer };
}

async function prepare(browser: Browser, stack: Stack, size: number) {
  const database = openDatabase(stack.databaseUrl);
  const startedAt = performance.now();
  for (const { share, ...merchant } of MERCHANTS) {
    const provider = { name: 'sandbox', account: merchant.name, credentials: {} };
    const owner = await createMerchant(database, 'these credentials are never read', { ...merchant, provider });
    await seedPayments(stack.databaseUrl, { ...owner, count: Math.round(size * share) });
  }
  await database.pool.query('CHECKPOINT');
  console.log(`Seeded ${size} payments in ${Math.round((performance.now() - startedAt) / 1_000)} s`);
  const samples = await drawSamples(database, WARM_UP_ROUNDS + ROUNDS);
  expect(samples).toHaveLength(WARM_UP_ROUNDS + ROUNDS);
  const { send, answer } = await openConsole(browser, stack);
  const ways = { page: answer, queries: (question: Question) => ask(database, question) };
  return { size, database, samples, ways, send };
}

type Site = Awaited<ReturnType<typeof prepare>>;

/** The sizes take turns, so that a noisy moment falls on all of them. Each round asks about another payment. */
async function measure(sites: Site[], way: keyof Site['ways'], kind: string): Promise<string[]> {
  const times = sites.map((): number[] => []);
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
    for (const [at, { samples, ways }] of sites.entries()) {
      const startedAt = performance.now();
      await ways[way](QUESTIONS[kind](samples[round]));
      if (round >= WARM_UP_ROUNDS) times[at].push(performance.now() - startedAt);
    }
  }
  const p95s = times.map((timesMs) => percentile(timesMs, 0.95));
  return [...p95s.map((p95) => p95.toFixed(1)), (p95s.at(-1) / p95s[0]).toFixed(2)];
}

const stacks: Stack[] = [];
const sites: Site[] = [];

async function addStack(): Promise<Stack> {
  // No provider knows the seeded payments, so a worker's daily audit would open a case about them.
  const stack = await startStack({ worker: false, env: { SANDBOX_URL: '' } });
  stacks.push(stack);
  return stack;
}

test.describe.configure({ timeout: TIMEOUT_MS });
test.beforeAll(async ({ browser }) => {
  test.setTimeout(TIMEOUT_MS);
  for (const size of SIZES) sites.push(await prepare(browser, await addStack(), size));
});
test.afterAll(async () => {
  await Promise.all(sites.map(({ database }) => database.pool.end()));
  await Promise.all(stacks.map((stack) => stack.stop()));
});

test('The console, at each size', async () => {
  const rows: string[][] = [];
  for (const kind of Object.keys(QUESTIONS)) {
    rows.push([kind, ...(await measure(sites, 'page', kind)), ...(await measure(sites, 'queries', kind))]);
  }
  console.log(`p95 in ms, of ${ROUNDS}: the whole request over loopback, and its queries alone`);
  const head = (way: string) => [...SIZES.map((size) => `${way} at ${size}`), 'Ratio'];
  reportTable(['Kind', ...head('Request'), ...head('Queries')], rows);
});

test('The export of every payment, at each size', async () => {
  const rows = [];
  for (const { size, send } of sites) {
    const startedAt = performance.now();
    let [lines, bytes] = [0, 0];
    for await (const chunk of (await send('/console/export')).body) {
      bytes += chunk.length;
      for (let at = chunk.indexOf(NEWLINE); at !== -1; at = chunk.indexOf(NEWLINE, at + 1)) lines++;
    }
    expect(lines).toBe(size + 1);
    rows.push([size, ((performance.now() - startedAt) / 1_000).toFixed(1), Math.round(bytes / 1e6)]);
  }
  reportTable(['Payments', 'Seconds', 'Megabytes'], rows);
});

test('Charges, on an empty database and on the largest', async () => {
  const full = stacks[SIZES.length - 1];
  const empty = await addStack();
  const bytes = async () => (await query(empty.databaseUrl, 'SELECT pg_database_size(current_database()) AS n'))[0].n;
  const bytesBefore = await bytes();
  const load = (name: string, { url, apiKey }: Stack) => ({
    name,
    url: `${url}/api/v1/payments`,
    apiKey,
    body: CHARGE,
  });
  const results = await alternate([load('Empty', empty), load(`${SIZES.at(-1)} payments`, full)], 64);
  reportRates('Charges, 64 connections', results, 'Empty');
  console.log(`${Math.round(((await bytes()) - bytesBefore) / results[0].answered)} bytes of database a payment`);
});
