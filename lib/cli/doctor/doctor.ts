import { pino } from 'pino';
import { settings } from '@/lib/platform/settings';
import { PROVIDERS } from '@/lib/providers/registry';
import { openDatabase } from '@/lib/store/database';
import { createStore } from '@/lib/store/store';
import { EXIT } from '../exit';
import { printResult } from '../output';
import { startPrivateDatabase } from '../postgres/cluster';
import { plainReporter } from '../reporter';
import { type Check, check } from './check';
import { examine } from './examine';

const EXIT_CODES = { ready: EXIT.ok, failed: EXIT.findings, refused: EXIT.notDone };
const LIVE_REFUSAL = '--provider makes charges, so it takes test keys only. Run it on an installation in sandbox mode.';

interface Report {
  result: keyof typeof EXIT_CODES;
  checks: Check[];
}

export async function doctor({ provider = false, json = false }): Promise<void> {
  const report = await diagnose(provider);
  process.exitCode = EXIT_CODES[report.result];
  await printResult({ json }, report, describe(report));
}

async function diagnose(withTrial: boolean): Promise<Report> {
  const read = await check('settings', async () => `They are complete for ${settings().mode} mode.`);
  if (read.status !== 'ok') return { result: 'failed', checks: [read] };
  if (withTrial && settings().mode === 'live') {
    return { result: 'refused', checks: [{ name: 'trial', status: 'failed', detail: LIVE_REFUSAL }] };
  }
  const examined = await examineInstallation(withTrial).catch(async (error) => [
    await check('database', () => Promise.reject(error)),
  ]);
  const checks = [read, ...examined];
  return { result: checks.some(({ status }) => status === 'failed') ? 'failed' : 'ready', checks };
}

/** Unlike other commands it applies no migration, since one that is pending is a finding. */
async function examineInstallation(withTrial: boolean): Promise<Check[]> {
  const given = settings();
  const server = given.privateDatabase ? await startPrivateDatabase(given.dataDir, plainReporter) : null;
  const database = openDatabase(given.databaseUrl, given.directDatabaseUrl);
  try {
    const parts = { database, store: createStore(database), providers: PROVIDERS, settings: given };
    return await examine({ ...parts, log: pino({ level: 'silent' }), now: () => new Date() }, { withTrial });
  } finally {
    await database.pool.end();
    await server?.stop();
  }
}

function describe({ checks }: Report): string {
  const lines = checks.flatMap(({ name, account, status, detail }, index) => [
    ...(account && account !== checks[index - 1]?.account ? ['', account] : []),
    `${(status === 'failed' ? 'FAILED' : status).padEnd(9)}${name.padEnd(17)}${detail.replaceAll('\n', ' ')}`,
  ]);
  const count = (wanted: Check['status']): number => checks.filter(({ status }) => status === wanted).length;
  return [...lines, '', `${count('ok')} ok, ${count('failed')} failed, ${count('skipped')} skipped.`].join('\n');
}
