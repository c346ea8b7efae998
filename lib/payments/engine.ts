import type { Logger } from 'pino';
import { Endpoints } from '@/lib/notify/endpoints';
import { createMailer, type Mailer } from '@/lib/notify/mailer';
import { randomHex } from '@/lib/platform/ids';
import { describeError, log } from '@/lib/platform/log';
import { Metrics } from '@/lib/platform/metrics';
import { perProcess } from '@/lib/platform/per-process';
import { Rate } from '@/lib/platform/rate';
import { type Settings, settings } from '@/lib/platform/settings';
import type { Provider } from '@/lib/providers/port';
import { PROVIDERS } from '@/lib/providers/registry';
import { type Database, database } from '@/lib/store/database';
import { readLastBeat } from '@/lib/store/last-beat';
import { Pause } from '@/lib/store/pause';
import { createStore, type Store } from '@/lib/store/store';
import { Accounts } from './accounts';
import { Identities } from './identities';
import { observed } from './observe';
import { createRisk, type Risk } from './risk/risk';
import { Watcher } from './watcher';

const NOTES_AT_ONCE = 1_000;
const NOTES_PER_SECOND = 1 / 3_600;
const PROMPTS_AT_ONCE = 60;
const PROMPTS_PER_SECOND = 1 / 2;

/** All that a use case touches outside itself. It keeps no state that matters if the process dies. */
export interface Engine {
  database: Database;
  store: Store;
  pause: EngineParts['pause'];
  identities: Identities;
  accounts: Accounts;
  endpoints: Endpoints;
  risk: Risk;
  /** How many more replays and customers' refusals each payment may have stored. */
  notes: Rate;
  /** How often each payment's customer may have the provider asked, whose own rate limit all payments share. */
  prompts: Rate;
  metrics: Metrics;
  watcher: Watcher;
  mailer: Mailer;
  alertWebhook: Settings['mail']['alertWebhook'];
  publicUrl: string;
  caseOwner: string;
  log: Logger;
  now(): Date;
  randomHex(): string;
  /** Lets work outlive its request. If it fails it is logged, and a worker takes over where it stopped. */
  background(work: Promise<unknown>): Promise<void>;
  /** Answers waiting requests, and resolves once the work in the background is done. */
  drain(): Promise<void>;
}

export interface EngineParts {
  database: Database;
  store: Store;
  /** Left out for the recovery from a backup, which is the one thing that runs during a pause. */
  pause?: Pause;
  providers: Record<string, Provider>;
  settings: Pick<Settings, 'secret' | 'mode' | 'publicUrl' | 'caseOwner' | 'mail' | 'risk'>;
  log: Logger;
  now(): Date;
}

export function createEngine(parts: EngineParts): Engine {
  const { database, settings, log, now } = parts;
  const metrics = new Metrics();
  const risk = createRisk(database, settings);
  const store = { ...parts.store, commit: observed(parts.store.commit, log, metrics, risk.limits) };
  const running = new Set<Promise<void>>();
  const report = (error: unknown): void => log.error({ error: describeError(error) }, 'background work failed');
  const watcher = new Watcher(store, report);
  const mailer = createMailer(database, settings, now);

  return {
    database,
    store,
    pause: parts.pause,
    identities: new Identities(settings.secret),
    accounts: new Accounts(parts),
    endpoints: new Endpoints(parts),
    risk,
    notes: new Rate(NOTES_PER_SECOND, NOTES_AT_ONCE),
    prompts: new Rate(PROMPTS_PER_SECOND, PROMPTS_AT_ONCE),
    metrics,
    watcher,
    mailer,
    alertWebhook: settings.mail.alertWebhook,
    publicUrl: settings.publicUrl,
    caseOwner: settings.caseOwner,
    log,
    now,
    randomHex,
    background(work): Promise<void> {
      const tracked: Promise<void> = work.catch(report).then(() => {
        running.delete(tracked);
      });
      running.add(tracked);
      return tracked;
    },
    async drain(): Promise<void> {
      watcher.close();
      while (running.size > 0) await Promise.all(running);
      mailer.close();
    },
  };
}

export function partsOfProcess(): EngineParts {
  return {
    database: database(),
    store: createStore(database()),
    providers: PROVIDERS,
    settings: settings(),
    log: log(),
    now: () => new Date(),
  };
}

export const engine = perProcess('engine', () => {
  const parts = partsOfProcess();
  const pause = new Pause(parts.database, readLastBeat(settings().dataDir));
  return createEngine({ ...parts, pause, store: pause.guard(parts.store) });
});
