import { randomUUID } from 'node:crypto';
import { pino } from 'pino';
import type { StandIn } from '@/e2e/conformance/stand-in';
import { startSandboxStandIn } from '@/e2e/stand-ins/sandbox/stand-in';
import { createTestDatabase } from '@/e2e/support/database';
import { startFaultProxy } from '@/e2e/support/fault-proxy';
import { sandboxControl } from '@/e2e/support/sandbox-control';
import type { CreatePaymentRequest } from '@/lib/contract/requests';
import type { Action } from '@/lib/domain/decision';
import type { Traits } from '@/lib/domain/outcome';
import { nextAttempt, type Payment } from '@/lib/domain/payment';
import { mailSettings } from '@/lib/platform/mail-settings';
import { readSettings } from '@/lib/platform/settings';
import type { Provider } from '@/lib/providers/port';
import { PROVIDERS } from '@/lib/providers/registry';
import { openDatabase } from '@/lib/store/database';
import { createMerchant } from '@/lib/store/merchants';
import { createStore } from '@/lib/store/store';
import { dueOperations, lapsedPayments } from '@/lib/worker/resolver';
import { beginAttempt } from './attempts';
import { reload } from './change';
import { createPayment } from './create-payment';
import { createEngine, type Engine, type EngineParts } from './engine';
import { onceOn, type Recorded, type Submitted } from './once';

export const SECRET = 'a secret that only these tests ever use';

/** Past every provider's deadline, and any stall. */
const PATIENT_WAIT_MS = 60_000;

interface Options extends Partial<Traits> {
  standIn?: StandIn;
  /** For a test of an outage. Without it the breaker's pings are answered in the provider's place. */
  isPinged?: true;
}

export type TestEngine = Awaited<ReturnType<typeof startTestEngine>>;

export function keyed(key: string = randomUUID()) {
  return { actor: 'merchant', requestId: 'req_test', key: { scope: 'test', key, fingerprint: 'same' } } as const;
}

function recorded(submitted: Submitted): Recorded {
  if (submitted.kind !== 'recorded') throw new Error(`Not recorded: ${submitted.code}`);
  return submitted;
}

/** Gives a function that waits for the work which requests have left behind. A request may be answered before it ends. */
export function watchBackground(engine: Engine) {
  const { background } = engine;
  const running = new Set<Promise<void>>();
  engine.background = (work) => {
    const tracked = background(work);
    running.add(tracked);
    void tracked.then(() => running.delete(tracked));
    return tracked;
  };
  return async () => {
    while (running.size > 0) await Promise.all(running);
  };
}

/** Tests read an outcome off the reply, and on a machine that stalls a request would be answered before it has one. */
function waitOutCalls({ watcher }: Engine, patience: { isOn: boolean }) {
  const until = watcher.until.bind(watcher);
  watcher.until = (payment, wait) =>
    until(payment, patience.isOn && wait.orAfter ? { ...wait, timeoutMs: PATIENT_WAIT_MS } : wait);
}

const { timeout } = AbortSignal;
/** Of the engines that are running. They may stop in any order. */
const patiences = new Set<{ isOn: boolean }>();

/** A risk hook has two seconds and Moyasar's read before a refund has four, which a stall would take. Returns the undoing. */
function liftShortDeadlines(patience: { isOn: boolean }) {
  patiences.add(patience);
  AbortSignal.timeout = (ms) =>
    timeout.call(AbortSignal, [...patiences].some(({ isOn }) => isOn) ? Math.max(ms, PATIENT_WAIT_MS) : ms);
  return () => patiences.delete(patience);
}

/** A stall sets off a ping. If that met a test's fault, or the stall, the breaker would refuse the calls that follow. */
function neverDown(provider: Provider): Provider {
  return { ...provider, connect: (account) => Object.assign(provider.connect(account), { ping: async () => true }) };
}

/**
 * The real engine on real PostgreSQL, with a clock that a test can put forward. Its provider is a real sandbox, or
 * the stand-in given, which stops with it.
 */
export async function startTestEngine({ standIn: given, isPinged, ...traits }: Options = {}) {
  const testDatabase = await createTestDatabase();
  const database = openDatabase(testDatabase.url);
  // A burst waits in line for its connections, and some tests fill a table in one statement.
  Object.assign(database.pool.options, { connectionTimeoutMillis: PATIENT_WAIT_MS, query_timeout: PATIENT_WAIT_MS });
  const standIn = given ?? (await startSandboxStandIn());
  const proxy = await startFaultProxy(standIn.url);
  const provider = { name: standIn.provider, account: standIn.account, credentials: standIn.credentials(proxy.url) };
  const registered = isPinged ? PROVIDERS[provider.name] : neverDown(PROVIDERS[provider.name]);
  const ids = await createMerchant(database, SECRET, { name: 'Shop', timeZone: 'Asia/Riyadh', provider });
  // Periods end before "now", so what the provider did this very millisecond must already be the past.
  let aheadMs = 1;
  const parts: EngineParts = {
    database,
    store: createStore(database),
    providers: { ...PROVIDERS, [provider.name]: { ...registered, traits: { ...registered.traits, ...traits } } },
    settings: {
      secret: SECRET,
      mode: 'sandbox',
      publicUrl: 'http://127.0.0.1:3000',
      caseOwner: 'owner@shop.example',
      mail: mailSettings({}),
      risk: readSettings({}).risk,
    },
    log: pino({ level: 'silent' }),
    now: () => new Date(Date.now() + aheadMs),
  };
  const patience = { isOn: true };
  const restoreDeadlines = liftShortDeadlines(patience);

  /** One more process on the same database. */
  function newEngine(changes: Partial<EngineParts> = {}) {
    const made = createEngine({ ...parts, ...changes });
    waitOutCalls(made, patience);
    return made;
  }

  const engine = newEngine();
  const sandbox = sandboxControl(standIn.url);

  /** Puts our clock and the provider's forward, and then does one pass of a worker. */
  async function workAfter(ms: number): Promise<void> {
    aheadMs += ms;
    standIn.advance(ms);
    for (const row of await lapsedPayments.claim(engine, 100)) await lapsedPayments.handle(engine, row);
    await Promise.all((await dueOperations.claim(engine, 100)).map((row) => dueOperations.handle(engine, row)));
  }

  /** Requests to one process. Another is made with `newEngine()`. */
  const on = (engine: Engine) => ({
    async create(request: Partial<CreatePaymentRequest> = {}, cause = keyed()) {
      const body = { amount: 1000, currency: 'SAR', ...request } as const;
      return recorded(await createPayment(engine, ids.providerAccountId, body, cause)).payment;
    },
    async attempt(payment: Payment, source = 'tok_ok', cause = keyed(), address?: string) {
      return recorded(await beginAttempt(engine, payment, { attempt: nextAttempt(payment), source }, cause, address));
    },
    async request(payment: Payment, action: Action, cause = keyed()) {
      return recorded(await onceOn(engine, await reload(engine, payment.id), cause, action));
    },
  });

  return {
    ...ids,
    engine,
    proxy,
    standIn,
    sandbox,
    workAfter,
    idle: watchBackground(engine),
    load: ({ id }: Payment) => reload(engine, id),
    /** What really moved, as `[kind, amount]`. */
    moved: async ({ reference }: Payment) => (await standIn.moved(reference)).map(({ kind, amount }) => [kind, amount]),
    ...on(engine),
    on,
    newEngine,
    /** While it is off, requests and hooks are waited for only as long as in production. */
    patience,
    parts,
    async stop() {
      await proxy.stop();
      await standIn.stop();
      await engine.drain();
      restoreDeadlines();
      await database.pool.end();
      await testDatabase.drop();
    },
  };
}
