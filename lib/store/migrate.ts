import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PrismaPg } from '@prisma/adapter-pg';
import { isDriverAdapterError, type SqlDriverAdapter, type Transaction } from '@prisma/driver-adapter-utils';
import { Pool } from 'pg';
import { SetupError } from '@/lib/platform/setup-error';
import { installQueues } from './boss';
import { NO_FILTERS, openSchemaEngine } from './schema-engine';

export const MIGRATIONS_FOLDER = fileURLToPath(new URL('../../prisma/migrations', import.meta.url));

/** The advisory lock that `prisma migrate` takes, so that the two exclude each other too. */
const MIGRATION_LOCK = 72_707_369;
const CONNECT_TIMEOUT_MS = 10_000;

type Select = (sql: string) => Promise<unknown[][]>;

interface Migration {
  name: string;
  sql: string;
}

export function readMigrations(folder: string): Migration[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort()
    .map((name) => ({ name, sql: readFileSync(join(folder, name, 'migration.sql'), 'utf8') }));
}

/** Applies the pending migrations, installs the job queues, and returns the migrations' names. */
export async function migrate(url: string, folder: string = MIGRATIONS_FOLDER): Promise<string[]> {
  const applied = await applyPending(url, folder);
  const pool = new Pool({ connectionString: url, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  await installQueues(pool).finally(() => pool.end());
  return applied;
}

/** Changes nothing. Throws, as `migrate` would, if the database's history is not this version's. */
export function pendingMigrations(pool: Pool): Promise<string[]> {
  const select: Select = async (text) => (await pool.query({ text, rowMode: 'array' })).rows;
  return findPending(select, readMigrations(MIGRATIONS_FOLDER));
}

/** They share one transaction with their history, so neither an error nor a crash can leave a database half migrated. */
async function applyPending(url: string, folder: string): Promise<string[]> {
  const migrations = readMigrations(folder);
  const adapter = await new PrismaPg({ connectionString: url, connectionTimeoutMillis: CONNECT_TIMEOUT_MS }).connect();
  // Closing the connection rolls back whatever was not committed.
  try {
    const transaction = await adapter.startTransaction('READ COMMITTED').catch((error: Error) => {
      throw new SetupError(`Cannot connect to the database (${reasonOf(error)}). Check DATABASE_URL.`);
    });
    try {
      await execute(transaction, `SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
      const select: Select = async (sql) => (await transaction.queryRaw({ sql, args: [], argTypes: [] })).rows;
      const pending = await findPending(select, migrations);
      if (pending.length > 0) await apply(transaction, migrations, folder);
      await execute(transaction, 'COMMIT');
      return pending;
    } finally {
      await transaction.rollback();
    }
  } finally {
    await adapter.dispose();
  }
}

async function findPending(select: Select, migrations: Migration[]): Promise<string[]> {
  const pending = new Map(migrations.map(({ name, sql }) => [name, hash('sha256', sql)]));
  const checksums = new Map(pending);
  for (const [name, checksum, finished] of await readHistory(select)) {
    if (!checksums.has(name)) {
      throw new SetupError(`The database is newer than this Marra: it has the migration ${name}. Upgrade Marra.`);
    }
    if (!finished) {
      throw new SetupError(`The migration ${name} was left unfinished. Settle it with \`prisma migrate resolve\`.`);
    }
    if (checksums.get(name) !== checksum) {
      throw new SetupError(
        `The migration ${name} has changed since this database ran it. Put the file back, or use a new database.`,
      );
    }
    pending.delete(name);
  }
  return [...pending.keys()];
}

type HistoryRow = [name: string, checksum: string, finished: boolean];

async function readHistory(select: Select): Promise<HistoryRow[]> {
  const tables = await select(`SELECT 1 WHERE to_regclass('_prisma_migrations') IS NOT NULL`);
  if (tables.length === 0) return [];
  return (await select(
    'SELECT migration_name, checksum, finished_at IS NOT NULL FROM _prisma_migrations WHERE rolled_back_at IS NULL',
  )) as HistoryRow[];
}

async function apply(transaction: Transaction, migrations: Migration[], folder: string): Promise<void> {
  let failure: SetupError | undefined;
  const connection: SqlDriverAdapter = {
    provider: transaction.provider,
    adapterName: transaction.adapterName,
    queryRaw: (query) => transaction.queryRaw(query),
    executeRaw: (query) => transaction.executeRaw(query),
    // The stock adapter splits a script at every semicolon, which cuts a trigger's function in two.
    executeScript: (script) =>
      execute(transaction, script).catch((error: Error) => {
        const name = migrations.find(({ sql }) => sql === script)?.name ?? 'history';
        failure ??= new SetupError(`The migration ${name} failed, and nothing was changed: ${reasonOf(error)}`);
        throw error;
      }),
    startTransaction: () => Promise.reject(new Error('Migrations run in one transaction')),
    dispose: async () => {},
  };
  const engine = await openSchemaEngine(connection);
  const migrationsList = {
    baseDir: folder,
    lockfile: { path: 'migration_lock.toml', content: null },
    shadowDbInitScript: '',
    migrationDirectories: migrations.map(({ name, sql }) => ({
      path: name,
      migrationFile: { path: 'migration.sql', content: { tag: 'ok' as const, value: sql } },
    })),
  };
  await engine.applyMigrations({ migrationsList, filters: NO_FILTERS }).catch((error: unknown) => {
    // The engine goes on to note the failure in a transaction that is already lost, and would report that instead.
    throw failure ?? error;
  });
}

async function execute(transaction: Transaction, sql: string): Promise<void> {
  await transaction.executeRaw({ sql, args: [], argTypes: [] });
}

/** The adapter replaces PostgreSQL's own words with the name of a kind of error. */
function reasonOf(error: Error): string {
  return (isDriverAdapterError(error) && error.cause.originalMessage) || error.message;
}
