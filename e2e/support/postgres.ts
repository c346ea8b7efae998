import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Client } from 'pg';
import { prepare } from '@/bin/prepare.js';

export const TEMPLATE = 'marra_template';

/**
 * The global set-up of a test run: the command's bundle, and one PostgreSQL with a migrated template. The first test
 * that asks for it starts it, so a run of pure tests waits for nothing. Returns the teardown.
 */
export default async function providePostgres(): Promise<() => Promise<void>> {
  await prepare();
  const folder = mkdtempSync(join(tmpdir(), 'marra-test-'));
  let started: ReturnType<typeof startWithTemplate> | undefined;
  const desk = createServer((asker) => {
    started ??= startWithTemplate();
    started.then(
      ({ url }) => asker.end(JSON.stringify({ url })),
      (error) => asker.end(JSON.stringify({ error: String(error) })),
    );
  });
  await once(desk.listen(join(folder, 'desk')), 'listening');
  process.env.MARRA_TEST_DIR = folder;
  // No test may touch the developer's own installation.
  process.env.MARRA_DATA_DIR = join(folder, 'data');
  delete process.env.DATABASE_URL;
  return async () => {
    desk.close();
    await (await started)?.stop();
    rmSync(folder, { recursive: true, force: true });
  };
}

/** A new, empty folder that is deleted when the run ends. */
export function testFolder(): string {
  return mkdtempSync(join(runFolder(), 'folder-'));
}

/** The address of `database` on this run's PostgreSQL. */
export async function urlOf(database: string): Promise<string> {
  const { url, error } = JSON.parse(await text(connect(join(runFolder(), 'desk'))));
  if (error) throw new Error(error);
  return new URL(database, url).href;
}

/** Runs one statement on a connection of its own, and returns the rows. */
export async function query(url: string, sql: string, values?: unknown[]) {
  const client = new Client(url);
  await client.connect();
  try {
    return (await client.query(sql, values)).rows;
  } finally {
    await client.end();
  }
}

function runFolder(): string {
  if (!process.env.MARRA_TEST_DIR) throw new Error('Run this through Vitest or Playwright, which set up PostgreSQL');
  return process.env.MARRA_TEST_DIR;
}

async function startWithTemplate() {
  const { startScratchDatabase } = await import('@/lib/cli/postgres/scratch');
  const { migrate } = await import('@/lib/store/migrate');
  const server = await startScratchDatabase();
  try {
    await query(server.url, `CREATE DATABASE ${TEMPLATE}`);
    await migrate(new URL(TEMPLATE, server.url).href);
    return server;
  } catch (error) {
    await server.stop();
    throw error;
  }
}
