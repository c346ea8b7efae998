import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { plainReporter } from '@/lib/cli/reporter';
import { startPrivateDatabase } from './cluster';

/** A PostgreSQL in a temporary folder, which `stop` deletes. */
export async function startScratchDatabase(): Promise<{ url: string; stop(): Promise<void> }> {
  const folder = mkdtempSync(join(tmpdir(), 'marra-scratch-'));
  const server = await startPrivateDatabase(folder, { ...plainReporter, say: () => {} });
  return { url: server.url, stop: () => server.stop().then(() => rmSync(folder, { recursive: true })) };
}
