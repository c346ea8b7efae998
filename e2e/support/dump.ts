import { execFile } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { postgresPrograms } from '@/lib/cli/postgres/programs';
import { createTestDatabase, type TestDatabase } from './database';
import { query } from './postgres';

const MAX_DUMP_BYTES = 64 * 2 ** 20;

/** From the server's own installation, though `PATH` may link to only some of its programs. */
export function postgresProgram(name: string): string {
  return join(dirname(realpathSync(join(postgresPrograms(), 'initdb'))), name);
}

/** What `pg_dump` makes of a database, as SQL that needs no `psql` and loads into any supported version. */
export async function dumpDatabase(url: string): Promise<string> {
  const args = ['--inserts', '--no-owner', '--no-privileges', url];
  const { stdout } = await promisify(execFile)(postgresProgram('pg_dump'), args, {
    maxBuffer: MAX_DUMP_BYTES,
  });
  return stdout.replace(/^(--.*|\\.*|SET transaction_timeout.*|)\n/gm, '');
}

export async function databaseFromDump(dump: string): Promise<TestDatabase> {
  const database = await createTestDatabase({ empty: true });
  await query(database.url, dump);
  return database;
}
