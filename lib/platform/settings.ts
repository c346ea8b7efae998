import { existsSync, readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { resolve } from 'node:path';
import type { Mode } from '@/lib/domain/outcome';
import { dataPath } from './data-folder';
import { DEMO_OPERATOR_EMAIL } from './demo';
import { type MailSettings, mailConflicts, mailSettings } from './mail-settings';
import { perProcess } from './per-process';
import { keptSecret } from './private-file';
import { SetupError } from './setup-error';
import { MAX_PORT, SECRET_FIX, type Variables, variables } from './variables';

const EVERY_INTERFACE = ['0.0.0.0', '::'];

type Environment = Record<string, string | undefined>;

export const SETTING_NAMES = variables.keyof().options;

export interface RiskSettings {
  windowSeconds: number;
  declinesPerPayment: number;
  declinesPerAddress: number;
  declinesPerMerchant: number;
  declinePercent: number;
}

/** Each holds for one web process. */
export interface LimitSettings {
  inFlight: number;
  connections: number;
  merchantRate: number;
  addressRate: number;
  missRate: number;
  receiveSeconds: number;
}

export interface Settings {
  mode: Mode;
  host: string;
  port: number;
  /** Where a program on this machine reaches the web process. */
  localUrl: string;
  /** No trailing slash. Links are built from this, never from a request's headers. */
  publicUrl: string;
  trustedProxies: number;
  /** True if Marra is to run PostgreSQL itself. */
  privateDatabase: boolean;
  readonly databaseUrl: string;
  /** The same, unless that is a pooler. */
  readonly directDatabaseUrl: string;
  /** An absolute path. */
  dataDir: string;
  readonly secret: string;
  sandboxPort: number;
  /** Where Marra's server reaches the sandbox provider. */
  sandboxUrl: string;
  /** Where browsers reach it. */
  sandboxPublicUrl: string;
  caseOwner: string;
  mail: MailSettings;
  webhookRetentionDays: number;
  logLevel: string;
  metricsToken: string | null;
  workerMetricsPort: number | null;
  risk: RiskSettings;
  limits: LimitSettings;
}

export const settings = perProcess('settings', () => readSettings(process.env));

export function readSettings(environment: Environment): Settings {
  const given = parseVariables(environment);
  const dataDir = resolve(/* turbopackIgnore: true */ given.MARRA_DATA_DIR);
  const sandboxPort = sandboxPortOf(given);
  const localUrl = localUrlOf(given.HOST, given.PORT);
  const publicUrl = given.PUBLIC_URL ?? localUrl;
  const browserHost = EVERY_INTERFACE.includes(given.HOST) ? new URL(publicUrl).hostname : given.HOST;
  let secret = given.MARRA_SECRET;
  return {
    mode: given.MARRA_MODE,
    host: given.HOST,
    port: given.PORT,
    localUrl,
    publicUrl,
    trustedProxies: given.TRUSTED_PROXIES,
    privateDatabase: given.DATABASE_URL === undefined,
    dataDir,
    sandboxPort,
    sandboxUrl: given.SANDBOX_URL ?? localUrlOf(given.HOST, sandboxPort),
    sandboxPublicUrl: given.SANDBOX_PUBLIC_URL ?? localUrlOf(browserHost, sandboxPort),
    caseOwner: given.CASE_OWNER ?? DEMO_OPERATOR_EMAIL,
    mail: mailSettings(given),
    webhookRetentionDays: given.WEBHOOK_RETENTION_DAYS,
    logLevel: given.LOG_LEVEL,
    metricsToken: given.METRICS_TOKEN ?? null,
    workerMetricsPort: given.WORKER_METRICS_PORT ?? null,
    risk: {
      windowSeconds: given.RISK_WINDOW_SECONDS,
      declinesPerPayment: given.RISK_PAYMENT_DECLINES,
      declinesPerAddress: given.RISK_ADDRESS_DECLINES,
      declinesPerMerchant: given.RISK_MERCHANT_DECLINES,
      declinePercent: given.RISK_DECLINE_PERCENT,
    },
    limits: {
      inFlight: given.LIMIT_IN_FLIGHT,
      connections: given.LIMIT_CONNECTIONS,
      merchantRate: given.LIMIT_MERCHANT_RATE,
      addressRate: given.LIMIT_ADDRESS_RATE,
      missRate: given.LIMIT_MISS_RATE,
      receiveSeconds: given.LIMIT_RECEIVE_SECONDS,
    },
    // These touch the data folder, which a build must not, so they wait until they are used.
    get databaseUrl(): string {
      return given.DATABASE_URL ?? privateDatabaseUrl(dataDir);
    },
    get directDatabaseUrl(): string {
      return given.DATABASE_DIRECT_URL ?? this.databaseUrl;
    },
    get secret(): string {
      secret ??= keptSecret(dataPath(dataDir, 'secret'));
      return secret;
    },
  };
}

/** The address at which this machine reaches a server of its own that listens on `host`. */
export function localUrlOf(host: string, port: number): string {
  if (EVERY_INTERFACE.includes(host)) return localUrlOf('127.0.0.1', port);
  return new URL(`http://${isIPv6(host) ? `[${host}]` : host}:${port}`).origin;
}

function parseVariables(environment: Environment): Variables {
  const parsed = variables.safeParse(Object.fromEntries(Object.entries(environment).filter(([, value]) => value)));
  // No message repeats the value, which may be a secret.
  if (!parsed.success) throw refusal(parsed.error.issues.map(({ path, message }) => `${path.join()} ${message}.`));
  const conflicts = parsed.data.MARRA_MODE === 'live' ? liveConflicts(parsed.data) : sandboxConflicts(parsed.data);
  conflicts.push(...mailConflicts(parsed.data, parsed.data.MARRA_MODE === 'live'));
  if (conflicts.length > 0) throw refusal(conflicts);
  return parsed.data;
}

function refusal(problems: string[]): SetupError {
  return new SetupError(problems.join('\n'));
}

function liveConflicts(given: Variables): string[] {
  const conflicts = SETTING_NAMES.filter((name) => name.startsWith('SANDBOX_') && given[name]).map(
    (name) => `${name} must be unset in live mode, which has no sandbox provider.`,
  );
  if (!given.PUBLIC_URL?.startsWith('https:')) {
    conflicts.push('PUBLIC_URL must be an https address in live mode. Put Marra behind a proxy that ends TLS.');
  }
  if (!given.MARRA_SECRET) conflicts.push(`MARRA_SECRET must be set in live mode, to ${SECRET_FIX}.`);
  if (!given.CASE_OWNER) conflicts.push('CASE_OWNER must be set in live mode, to the email address of an operator.');
  return conflicts;
}

function sandboxConflicts(given: Variables): string[] {
  const sandboxPort = sandboxPortOf(given);
  return sandboxPort === given.PORT || sandboxPort > MAX_PORT
    ? ['SANDBOX_PORT must be set to a port other than PORT.']
    : [];
}

function sandboxPortOf(given: Variables): number {
  return given.SANDBOX_PORT ?? given.PORT + 1;
}

function privateDatabaseUrl(dataDir: string): string {
  const path = dataPath(dataDir, 'databaseUrl');
  if (!existsSync(path))
    throw new SetupError('DATABASE_URL is not set. Set it, or run `marra start` for a private one.');
  return readFileSync(path, 'utf8').trim();
}
