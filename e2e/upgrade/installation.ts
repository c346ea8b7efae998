import { pino } from 'pino';
import * as events from '@/app/api/v1/events/route';
import * as cancel from '@/app/api/v1/payments/[id]/cancel/route';
import * as refunds from '@/app/api/v1/payments/[id]/refunds/route';
import * as timeline from '@/app/api/v1/payments/[id]/timeline/route';
import * as payments from '@/app/api/v1/payments/route';
import * as endpoints from '@/app/api/v1/webhook-endpoints/route';
import { sandboxControl } from '@/e2e/support/sandbox-control';
import { prepareDatabase } from '@/lib/cli/prepare';
import { plainReporter } from '@/lib/cli/reporter';
import type { PaymentResource } from '@/lib/contract/resources';
import { createEngine } from '@/lib/payments/engine';
import { SECRET } from '@/lib/payments/engine.fixtures';
import { perProcess } from '@/lib/platform/per-process';
import { readSettings } from '@/lib/platform/settings';
import type { Provider } from '@/lib/providers/port';
import { sandboxProvider } from '@/lib/providers/sandbox/provider';
import { openDatabase } from '@/lib/store/database';
import { createStore } from '@/lib/store/store';
import { dueOperations, lapsedPayments } from '@/lib/worker/resolver';
import { startSandbox } from '@/sandbox/server';

const ROUTES = { payments, refunds, cancel, timeline, events, endpoints };
const PUBLIC_URL = 'http://127.0.0.1:3000';

export type Installation = Awaited<ReturnType<typeof openInstallation>>;

export interface ApiCall {
  id?: string;
  /** With a key it is a POST. */
  key?: string;
  body?: object;
  query?: string;
}

/** Starts as Marra does, migrations and all, on a database and a sandbox's folder. Its clock moves only when told. */
export async function openInstallation(databaseUrl: string, sandboxFolder: string, startsAt: Date) {
  const sandbox = await startSandbox({ port: 0, host: '127.0.0.1', dataDir: sandboxFolder });
  const database = openDatabase(databaseUrl);
  const settings = readSettings({ MARRA_SECRET: SECRET, PUBLIC_URL, DATABASE_URL: databaseUrl });
  await prepareDatabase(settings, { ...plainReporter, say: () => {} });
  // The sandbox's port is new each time, so it cannot be among the stored credentials.
  const connect: Provider['connect'] = (account) =>
    sandboxProvider.connect({ ...account, credentials: { ...(account.credentials as object), url: sandbox.url } });
  const clock = { ms: startsAt.getTime() };
  const engine = createEngine({
    database,
    store: createStore(database),
    providers: { sandbox: { ...sandboxProvider, connect } },
    settings,
    log: pino({ level: 'silent' }),
    now: () => new Date(clock.ms),
  });
  // Route handlers use the process's one engine.
  Object.assign(perProcess('engine', () => ({}))(), engine);

  async function api(apiKey: string, route: keyof typeof ROUTES, { id, key, body = {}, query = '' }: ApiCall = {}) {
    const method = key ? 'POST' : 'GET';
    const headers = { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' };
    const post = key && { body: JSON.stringify(body), headers: { ...headers, 'idempotency-key': key } };
    const request = new Request(`${PUBLIC_URL}/?${query}`, { method, headers, ...post });
    const handlers = ROUTES[route] as Record<string, (request: Request, context: object) => Promise<Response>>;
    return (await handlers[method]?.(request, { params: Promise.resolve({ id }) }))?.json();
  }

  return {
    engine,
    clock,
    api,
    sandbox: sandboxControl(sandbox.url),
    /** Puts the clock forward, and does one pass of a worker. */
    async workAfter(ms: number): Promise<void> {
      clock.ms += ms;
      for (const row of await lapsedPayments.claim(engine, 100)) await lapsedPayments.handle(engine, row);
      for (const row of await dueOperations.claim(engine, 100)) await dueOperations.handle(engine, row);
    },
    /** All that a merchant or an operator can read. Later versions may add fields, and change none. */
    async read(apiKey: string) {
      const { prisma, pool } = database;
      const listed: PaymentResource[] = (await api(apiKey, 'payments', { query: 'limit=100' })).data;
      const byId = { orderBy: { id: 'asc' } } as const;
      const ledger = 'SELECT id, payment_id, debit, credit, amount, currency FROM ledger_transfers ORDER BY id';
      const jobs = "SELECT id, name, data FROM pgboss.job WHERE state < 'completed' ORDER BY id";
      const whole = {
        payments: listed,
        timelines: await Promise.all(listed.map(({ id }) => api(apiKey, 'timeline', { id }))),
        events: await api(apiKey, 'events', { query: 'limit=100' }),
        endpoints: await api(apiKey, 'endpoints'),
        cases: await prisma.case.findMany(byId),
        deadLetters: await prisma.deadLetter.findMany(byId),
        operators: await prisma.operator.findMany({ select: { id: true, email: true, role: true }, ...byId }),
        ledger: (await pool.query(ledger)).rows,
        jobs: (await pool.query(jobs)).rows,
      };
      // The wording of a notice is today's, whenever it is read.
      const stored = (name: string, value: unknown) => (name === 'notice' && value ? {} : value);
      return JSON.parse(JSON.stringify(whole, stored)) as typeof whole;
    },
    async stop(): Promise<void> {
      await sandbox.stop();
      await engine.drain();
      await database.pool.end();
    },
  };
}
