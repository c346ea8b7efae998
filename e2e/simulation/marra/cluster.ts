import type { Logger } from 'pino';
import { createEngine, type Engine, type EngineParts } from '@/lib/payments/engine';
import { readSettings } from '@/lib/platform/settings';
import { PROVIDERS } from '@/lib/providers/registry';
import { runClaimLoop } from '@/lib/worker/claim-loop';
import { dueOperations, lapsedPayments } from '@/lib/worker/resolver';
import { MARRA_URL, MERCHANT_ID } from '../names';
import type { Server } from '../network';
import { Host } from '../runtime/scheduler';
import { MINUTE, SECOND } from '../runtime/time';
import type { World } from '../world';
import { INJECTED } from './database';
import { serveApi } from './routes';

type Role = 'web' | 'worker';

const SETTINGS = readSettings({ MARRA_SECRET: 'the secret of a simulated installation', PUBLIC_URL: MARRA_URL });
const MAX_PROCESSES_IN_ROLE = 3;
const MAX_SKEW_MS = 2 * MINUTE;
export const MAX_FREEZE_MS = 10 * MINUTE;

/** Marra's web and worker processes, each with an engine of its own, and a supervisor that restarts them. */
export class Cluster implements Server {
  readonly serve = serveApi;
  private readonly processes: Record<Role, Host[]> = { web: [], worker: [] };
  private readonly roles = new Map<Host, Role>();

  constructor(private readonly world: World) {
    for (const role of ['web', 'worker'] as const) {
      for (let left = world.random.between(1, MAX_PROCESSES_IN_ROLE); left > 0; left--) this.start(role, 0);
    }
  }

  /** Like a balancer that checks no health, it may name a process that is frozen or still starting. */
  host(role: Role = 'web'): Host {
    return this.world.random.pick(this.processes[role]);
  }

  /** Has one process do something. `onDone` is not called if that fails, or if the process dies first. */
  run(role: Role, work: (engine: Engine) => Promise<unknown>, onDone = () => {}): void {
    const host = this.host(role);
    this.world.scheduler.after(0, host, () => {
      const engine = host.values.get('engine') as Engine;
      void engine.background(work(engine).then(onDone));
    });
  }

  /** What may befall a process as it resumes from an await. False if it does not go on now. */
  survives(host: Host, resume: () => void): boolean {
    const { faults, random, scheduler } = this.world;
    const role = this.roles.get(host);
    if (!role) return true;
    if (faults.strikes('clock_stepped')) host.skewMs = random.pick([-1, 1]) * random.duration(10, MAX_SKEW_MS);
    if (faults.strikes('process_died')) {
      host.isAlive = false;
      this.processes[role] = this.processes[role].filter((other) => other !== host);
      this.start(role, random.duration(100, 30 * SECOND)).skewMs = host.skewMs;
      return false;
    }
    if (!faults.strikes('process_froze')) return true;
    host.frozenUntil = scheduler.now + random.duration(10, MAX_FREEZE_MS);
    scheduler.after(0, host, resume);
    return false;
  }

  private start(role: Role, delayMs: number): Host {
    const { scheduler } = this.world;
    const host = new Host(`${role}-${this.roles.size + 1}`);
    host.frozenUntil = scheduler.now + delayMs;
    this.roles.set(host, role);
    this.processes[role].push(host);
    scheduler.after(0, host, () => {
      const parts = this.parts();
      host.values.set('settings', SETTINGS).set('log', parts.log).set('database', parts.database);
      const engine = createEngine(parts);
      host.values.set('engine', engine);
      if (role === 'web') return;
      const { signal } = new AbortController();
      void runClaimLoop(engine, dueOperations, signal);
      void runClaimLoop(engine, lapsedPayments, signal);
    });
    return host;
  }

  private parts(): EngineParts {
    const { database, provider, checker, jobs } = this.world;
    const { name, account, credentials } = provider.bank;
    const row = { merchantId: MERCHANT_ID, provider: name, account, shared: false };
    const findUniqueOrThrow = () => database.query(() => ({ ...row, credentials: JSON.stringify(credentials) }));
    const ignore = () => {};
    const error = ({ error }: { error?: { message: string } }, message: string) => {
      const isExpected =
        error?.message === INJECTED.message || /^\w+( \w+)? did not (answer|give|say)/.test(`${error?.message}`);
      if (!isExpected) checker.report('error', `Marra logged "${message}": ${error?.message}`);
    };
    return {
      // The two queries that the engine makes by itself: for an account, and for what a sweep has found.
      database: { prisma: { providerAccount: { findUniqueOrThrow } }, pool: { query: jobs.newsAmong } } as never,
      store: database.store as EngineParts['store'],
      providers: PROVIDERS,
      settings: SETTINGS,
      log: { debug: ignore, info: ignore, warn: ignore, error } as unknown as Logger,
      now: () => new Date(),
    };
  }
}
