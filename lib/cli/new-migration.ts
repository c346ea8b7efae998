import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PrismaPg } from '@prisma/adapter-pg';
import type { SchemaContainer } from '@prisma/schema-engine-wasm';
import { SetupError } from '@/lib/platform/setup-error';
import { MIGRATIONS_FOLDER, readMigrations } from '@/lib/store/migrate';
import { NO_FILTERS, openSchemaEngine } from '@/lib/store/schema-engine';
import { startScratchDatabase } from './postgres/scratch';
import { PROJECT_ROOT, projectPath } from './project';

const SCHEMA_FOLDER = 'prisma/schema';
const NUMBER_DIGITS = 4;

/** Writes the SQL that turns the schema at the git revision `from` into the working one. Returns its path. */
export async function writeMigration(name: string, from: string): Promise<string> {
  if (!/^[a-z][a-z0-9_]*$/.test(name)) {
    throw new SetupError('Name a migration in lower-case letters, digits and underscores, such as add_refunds.');
  }
  const before = committedSchema(from);
  const scratch = await startScratchDatabase();
  const sql = await sqlToWorkingSchema(before, scratch.url).finally(scratch.stop);
  if (!sql) throw new SetupError(`The schema needs no migration: it is the same as at ${from}.`);

  const number = Number.parseInt(readMigrations(MIGRATIONS_FOLDER).at(-1)?.name ?? '0', 10) + 1;
  const folder = join(MIGRATIONS_FOLDER, `${String(number).padStart(NUMBER_DIGITS, '0')}_${name}`);
  const path = join(folder, 'migration.sql');
  mkdirSync(folder);
  writeFileSync(path, `${sql}\n`);
  return path;
}

/** Null if nothing differs. The database at `url` is left as it is, but the engine does not start without one. */
export async function sqlToWorkingSchema(before: SchemaContainer[], url: string): Promise<string | null> {
  const connection = await new PrismaPg(url).connect();
  try {
    const engine = await openSchemaEngine(connection);
    const { exitCode, stdout } = await engine.diff({
      from: before.length > 0 ? { tag: 'schemaDatamodel', files: before } : { tag: 'empty' },
      to: { tag: 'schemaDatamodel', files: workingSchema() },
      script: true,
      exitCode: true,
      filters: NO_FILTERS,
    });
    return exitCode === 0 ? null : (stdout?.trim() ?? null);
  } finally {
    await connection.dispose();
  }
}

function workingSchema(): SchemaContainer[] {
  return readdirSync(projectPath(SCHEMA_FOLDER))
    .filter(isSchema)
    .map((path) => ({ path, content: readFileSync(projectPath(join(SCHEMA_FOLDER, path)), 'utf8') }));
}

function committedSchema(revision: string): SchemaContainer[] {
  return git('ls-tree', '--name-only', '--end-of-options', revision, `${SCHEMA_FOLDER}/`)
    .split('\n')
    .filter(isSchema)
    .map((path) => ({ path, content: git('show', `${revision}:${path}`) }));
}

function isSchema(path: string): boolean {
  return path.endsWith('.prisma');
}

function git(...args: string[]): string {
  try {
    return execFileSync('git', args, { cwd: PROJECT_ROOT, encoding: 'utf8', stdio: 'pipe' });
  } catch (error) {
    throw new SetupError((error as Error).message.trim());
  }
}
