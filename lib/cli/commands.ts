import { flushLog, logToStandardError } from '@/lib/platform/log';
import { settings } from '@/lib/platform/settings';
import { SetupError } from '@/lib/platform/setup-error';
import { ensureBuild } from './build';
import { Child } from './child';
import { stopRequested } from './exit';
import { checkPort } from './ports';
import { startPrivateDatabase } from './postgres/cluster';
import { prepareDatabase } from './prepare';
import { sandboxProgram } from './programs';
import { plainReporter } from './reporter';

// These run in the foreground and log to standard output, for a process manager.

export async function web(): Promise<void> {
  const { host, port } = settings();
  await checkPort({ host, port, setting: 'PORT' });
  await onPreparedDatabase(async () => {
    await ensureBuild(plainReporter);
    Object.assign(process.env, { NODE_ENV: 'production' });
    await (await import('./processes/web')).run();
  });
}

export async function worker(): Promise<void> {
  await onPreparedDatabase(async () => (await import('./processes/worker')).run());
}

export async function migrate(): Promise<void> {
  await onDatabase(async () => plainReporter.say('The database is up to date.'));
}

export async function sandbox(): Promise<void> {
  const { mode, host, sandboxPort, sandboxPublicUrl } = settings();
  if (mode === 'live') throw new SetupError('Live mode has no sandbox provider.');
  await checkPort({ host, port: sandboxPort, setting: 'SANDBOX_PORT' });
  const provider = await new Child(sandboxProgram(process.env, settings()), console.log).ready();
  plainReporter.say(`The sandbox provider is ready at ${sandboxPublicUrl}`);
  await Promise.race([provider.succeeded(), stopRequested()]);
  await provider.stop();
}

/** For a command that does one job and reports on it. */
export function onDatabase<Result>(work: () => Promise<Result>): Promise<Result> {
  logToStandardError();
  return onPreparedDatabase(work).finally(flushLog);
}

async function onPreparedDatabase<Result>(work: () => Promise<Result>): Promise<Result> {
  const { privateDatabase, dataDir } = settings();
  const server = privateDatabase ? await startPrivateDatabase(dataDir, plainReporter) : null;
  try {
    await prepareDatabase(settings(), plainReporter);
    return await work();
  } finally {
    await server?.stop();
  }
}
