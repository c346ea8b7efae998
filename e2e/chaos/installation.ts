import { join } from 'node:path';
import { reservePort } from '@/e2e/support/ports';
import { environmentWith } from '@/e2e/support/process';
import { startRelay } from '@/e2e/support/relay';
import type { Program } from '@/lib/cli/child';
import { marra } from '@/lib/cli/cli.fixtures';
import { seedDemo } from '@/lib/cli/demo';
import { LOOPBACK } from '@/lib/cli/ports';
import { prepareDatabase } from '@/lib/cli/prepare';
import { sandboxProgram, webProgram, workerProgram } from '@/lib/cli/programs';
import { plainReporter } from '@/lib/cli/reporter';
import { connectDemoWebhooks } from '@/lib/cli/sandbox-webhooks';
import { localUrlOf, readSettings } from '@/lib/platform/settings';
import { type OnStop, startDatabase, type Topology } from './databases';
import { Victim } from './victim';

export type Installation = Awaited<ReturnType<typeof startInstallation>>;

/** Web processes behind a proxy, as many workers, the sandbox and PostgreSQL, with a relay to cut on every hop. */
export async function startInstallation(topology: Topology, folder: string, onStop: OnStop, copies = 2) {
  const database = await startDatabase(topology, folder, onStop);
  const [sandboxPort, ...webPorts] = await Promise.all(Array.from({ length: copies + 1 }, () => reservePort()));
  const [front, toProvider] = await Promise.all([startRelay(...webPorts), startRelay(sandboxPort)]);
  onStop(front.stop);
  onStop(toProvider.stop);
  const env = environmentWith({
    PORT: String(front.port),
    SANDBOX_PORT: String(sandboxPort),
    SANDBOX_URL: localUrlOf(LOOPBACK, toProvider.port),
    PUBLIC_URL: localUrlOf(LOOPBACK, front.port),
    DATABASE_URL: database.url,
    DATABASE_DIRECT_URL: database.directUrl,
    MARRA_DATA_DIR: join(folder, 'data'),
    LOG_LEVEL: 'warn',
  });
  const settings = readSettings(env);
  await prepareDatabase(settings, { ...plainReporter, say: () => {} });
  const { api_key: apiKey } = await seedDemo(settings);

  function run(name: string, program: Program): Promise<Victim> {
    const victim = new Victim(program, join(folder, `${name}.log`));
    onStop(() => victim.kill());
    return victim.start();
  }
  const [webs, workers, sandbox] = await Promise.all([
    Promise.all(webPorts.map((port, index) => run(`web-${index + 1}`, webProgram({ ...env, PORT: String(port) })))),
    Promise.all(webPorts.map((_, index) => run(`worker-${index + 1}`, workerProgram(env)))),
    run('sandbox', sandboxProgram(env, settings)),
  ]);
  await connectDemoWebhooks(settings, apiKey, settings.publicUrl);

  return {
    url: settings.publicUrl,
    sandboxUrl: localUrlOf(LOOPBACK, sandboxPort),
    apiKey,
    dataDir: settings.dataDir,
    database,
    front,
    toProvider,
    webs,
    workers,
    sandbox,
    crashes: () => [...webs, ...workers, sandbox, ...database.victims].reduce((sum, { crashes }) => sum + crashes, 0),
    marra: (...words: string[]) => marra({ ...env, LOG_LEVEL: '' }, words),
  };
}
