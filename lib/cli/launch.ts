import type { DemoCredentials } from '@/lib/platform/demo';
import { type Settings, settings } from '@/lib/platform/settings';
import { SetupError } from '@/lib/platform/setup-error';
import { ensureBuild } from './build';
import type { Program } from './child';
import { stopRequested } from './exit';
import { checkPort } from './ports';
import { startPrivateDatabase } from './postgres/cluster';
import { sandboxProgram, webProgram, workerProgram } from './programs';
import { summary } from './summary';
import { Supervisor } from './supervise';
import { Terminal } from './terminal';
import { watchSources } from './watch';

/** Next swaps these in place. The rest of lib/ is held by per-process state, which only a restart renews. */
const HOT_RELOADED = /^(checkout|client|i18n|ui)\//;

type Stop = () => Promise<void>;

/** `marra start` and `marra dev`: runs everything until asked to stop, then stops it in reverse order. */
export async function launch({ dev }: { dev: boolean }): Promise<void> {
  const given = settings();
  const { host, mode } = given;
  if (dev && mode === 'live') throw new SetupError('`marra dev` is for sandbox mode. In live mode, use `marra start`.');
  await checkPort({ host, port: given.port, setting: 'PORT' });
  if (mode === 'sandbox') await checkPort({ host, port: given.sandboxPort, setting: 'SANDBOX_PORT' });

  const run = new Run(given, dev);
  const interrupted = stopRequested().then(() => run.terminal.say('Stopping'));
  const givenUp = run.terminal.failed.then(() => {
    // While developing, the next change to the code revives the process.
    if (dev) return interrupted;
    throw new SetupError(`Marra has stopped. See ${run.terminal.logPath}.`);
  });
  try {
    await Promise.race([run.start().then(() => interrupted), interrupted, givenUp]);
  } finally {
    await run.stop();
  }
}

class Run {
  readonly terminal: Terminal;
  /** Each stage stops before the one that it needs: a call in flight needs the provider, and then the database. */
  private readonly stops = { marra: [] as Stop[], provider: [] as Stop[], database: [] as Stop[] };
  private stopping = false;

  constructor(
    private readonly settings: Settings,
    private readonly dev: boolean,
  ) {
    this.terminal = new Terminal(settings.dataDir);
  }

  async start(): Promise<void> {
    const { settings, terminal } = this;
    await this.startDatabase();
    if (!this.dev) await ensureBuild(terminal);
    terminal.say('Starting the servers');
    const [demo] = await Promise.all([this.seed(), this.startMarra(), this.startProvider()]);
    if (demo) await (await import('./sandbox-webhooks')).connectDemoWebhooks(settings, demo.api_key, settings.localUrl);
    console.log(summary(settings, terminal.logPath, demo));
    terminal.showsTrouble = true;
  }

  async stop(): Promise<void> {
    this.stopping = true;
    this.terminal.showsTrouble = false;
    for (const stage of Object.values(this.stops)) await Promise.all(stage.map((stop) => stop()));
  }

  private async startDatabase(): Promise<void> {
    const { settings, terminal } = this;
    const [{ prepareDatabase }] = await Promise.all([
      import('./prepare'),
      settings.privateDatabase && this.startPrivateDatabase(),
    ]);
    await prepareDatabase(settings, terminal);
  }

  private async startPrivateDatabase(): Promise<void> {
    const { dataDir } = this.settings;
    const database = await startPrivateDatabase(dataDir, this.terminal);
    if (database.borrowed) {
      throw new SetupError(`Marra is already running on ${dataDir}. Stop it, or set MARRA_DATA_DIR to another folder.`);
    }
    this.stops.database.push(database.stop);
  }

  private async seed(): Promise<DemoCredentials | null> {
    return this.settings.mode === 'sandbox' ? (await import('./demo')).seedDemo(this.settings) : null;
  }

  private async startMarra(): Promise<void> {
    const env = this.environment();
    const both = await Promise.all([webProgram(env), workerProgram(env)].map((one) => this.supervise('marra', one)));
    if (this.dev) this.reloadOnChange('lib', (path) => !HOT_RELOADED.test(path), both);
  }

  private async startProvider(): Promise<void> {
    if (this.settings.mode !== 'sandbox') return;
    const sandbox = await this.supervise('provider', sandboxProgram(this.environment(), this.settings));
    if (this.dev) this.reloadOnChange('sandbox', () => true, [sandbox]);
  }

  private environment(): NodeJS.ProcessEnv {
    const NODE_ENV = this.dev ? 'development' : 'production';
    return { ...process.env, NODE_ENV, MARRA_DATA_DIR: this.settings.dataDir };
  }

  private async supervise(stage: 'marra' | 'provider', program: Program): Promise<Supervisor> {
    if (this.stopping) throw new Error('Asked to stop while starting');
    const supervisor = new Supervisor(() => program, this.terminal);
    this.stops[stage].push(() => supervisor.stop());
    await supervisor.start();
    return supervisor;
  }

  private reloadOnChange(folder: string, matters: (path: string) => boolean, supervisors: Supervisor[]): void {
    watchSources(folder, matters, () => {
      this.terminal.say(`Reloading after a change in ${folder}/`);
      for (const supervisor of supervisors) void supervisor.restart();
    });
  }
}
