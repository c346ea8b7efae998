import { PrismaPg } from '@prisma/adapter-pg';
import { Client, Pool } from 'pg';
import { describeError, log } from '@/lib/platform/log';
import { perProcess } from '@/lib/platform/per-process';
import { settings } from '@/lib/platform/settings';
import { PrismaClient } from './generated/client';

/** No connection is held during a provider's call, so a few serve any number of requests. */
const POOL_SIZE = 10;
const CONNECT_TIMEOUT_MS = 5_000;
/** A database that has stopped answering must not hold a request for ever. */
const QUERY_TIMEOUT_MS = 15_000;
/** A process that freezes in a transaction must not hold its locks for ever. */
const IDLE_IN_TRANSACTION_MS = 10_000;

export interface Database {
  prisma: PrismaClient;
  /** The connections under `prisma`, for the few statements that it cannot express. */
  pool: Pool;
  /** For work that needs a session of its own. It passes by any pooler. */
  directUrl: string;
}

/** For a pooler that cannot keep a named statement from one transaction to the next. */
class UnpreparedClient extends Client {
  override query(config: unknown, ...rest: unknown[]): never {
    const unnamed = typeof config === 'object' ? { ...config, name: undefined } : config;
    return Reflect.apply(super.query, this, [unnamed, ...rest]) as never;
  }
}

export function openDatabase(url: string, directUrl: string = url): Database {
  const pool = new Pool({
    connectionString: url,
    max: POOL_SIZE,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: QUERY_TIMEOUT_MS,
    keepAlive: true,
    // A pooler refuses this parameter, and has a setting of its own for it.
    idle_in_transaction_session_timeout: url === directUrl ? IDLE_IN_TRANSACTION_MS : undefined,
    Client: /[?&]pgbouncer=true\b/.test(url) ? UnpreparedClient : Client,
  });
  pool.on('error', (error) => log().warn({ error: describeError(error) }, 'idle database connection lost'));
  // When a ROLLBACK times out, Prisma gives the connection back all the same. The next commit on it would be
  // acknowledged inside that open transaction, and then lost.
  pool.on('release', (_error, client) => {
    const connection = client as unknown as Client;
    if (connection.getTransactionStatus() !== 'I') connection.end().catch(() => undefined);
  });
  // Prisma's own limits, 2 s to begin and 5 s to end, would give up long before the pool does.
  const transactionOptions = { maxWait: CONNECT_TIMEOUT_MS, timeout: QUERY_TIMEOUT_MS };
  return { pool, directUrl, prisma: new PrismaClient({ adapter: new PrismaPg(pool), transactionOptions }) };
}

export const database = perProcess('database', () =>
  openDatabase(settings().databaseUrl, settings().directDatabaseUrl),
);
