import { randomUUID } from 'node:crypto';
import type { Program } from '@/lib/cli/child';
import { seedDemo } from '@/lib/cli/demo';
import { LOOPBACK } from '@/lib/cli/ports';
import { prepareDatabase } from '@/lib/cli/prepare';
import { sandboxProgram, webProgram, workerProgram } from '@/lib/cli/programs';
import { plainReporter } from '@/lib/cli/reporter';
import { connectDemoWebhooks } from '@/lib/cli/sandbox-webhooks';
import type { PaymentResource } from '@/lib/contract/resources';
import { localUrlOf, readSettings, type Settings } from '@/lib/platform/settings';
import { openDatabase } from '@/lib/store/database';
import { createApiKey, createMerchant, type NewMerchant } from '@/lib/store/merchants';
import { createTestDatabase } from './database';
import { startFaultProxy } from './fault-proxy';
import { type ApiOptions, callApi } from './http';
import { reservePort } from './ports';
import { testFolder } from './postgres';
import { environmentWith, startProcess, type TestProcess } from './process';
import { sandboxControl } from './sandbox-control';

export interface StackOptions {
  /** Settings for every process, over the stack's own. */
  env?: Record<string, string>;
  /** With `false`, nothing is resolved in the background until `startWorker()`. */
  worker?: false;
}

export type Stack = Awaited<ReturnType<typeof startStack>>;

/** Real processes of the production build, with a database, a data folder and ports of their own. */
export async function startStack(options: StackOptions = {}) {
  const cleanups: (() => Promise<unknown>)[] = [];
  const stop = async () => {
    for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
  };
  try {
    return { ...(await assemble(options, (cleanup) => cleanups.push(cleanup))), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function addMerchant({ databaseUrl, secret, mode }: Settings, provider: NewMerchant['provider']) {
  const database = openDatabase(databaseUrl);
  try {
    const { merchantId } = await createMerchant(database, secret, { name: 'Shop', timeZone: 'Asia/Riyadh', provider });
    return await createApiKey(database, merchantId, mode);
  } finally {
    await database.pool.end();
  }
}

async function assemble(options: StackOptions, onStop: (cleanup: () => Promise<unknown>) => void) {
  const database = await createTestDatabase();
  onStop(database.drop);
  const [port, sandboxPort] = await Promise.all([reservePort(), reservePort()]);
  const url = localUrlOf(LOOPBACK, port);
  const sandboxUrl = localUrlOf(LOOPBACK, sandboxPort);
  const providerProxy = await startFaultProxy(sandboxUrl);
  onStop(() => providerProxy.stop());
  const env = environmentWith({
    PORT: String(port),
    PUBLIC_URL: url,
    SANDBOX_PORT: String(sandboxPort),
    SANDBOX_URL: providerProxy.url,
    DATABASE_URL: database.url,
    MARRA_DATA_DIR: testFolder(),
    ...options.env,
  });
  const settings = readSettings(env);
  await prepareDatabase(settings, plainReporter);
  const { api_key: apiKey, operator } = await seedDemo(settings);

  async function run(program: Program): Promise<TestProcess> {
    const starting = startProcess(program);
    // One that failed to start has been stopped, and its caller has the error.
    onStop(() => starting.then((started) => started.kill()).catch(() => {}));
    return starting;
  }
  const runWeb = async (on: number) => ({
    ...(await run(webProgram({ ...env, PORT: String(on) }))),
    url: localUrlOf(LOOPBACK, on),
  });
  const startWorker = () => run(workerProgram(env));
  const [web, sandbox, worker] = await Promise.all([
    runWeb(port),
    run(sandboxProgram(env, settings)),
    options.worker === false ? undefined : startWorker(),
  ]);

  /** Calls Marra as the demo merchant. */
  const api = (method: string, path: string, { url: server = url, ...rest }: ApiOptions & { url?: string } = {}) =>
    callApi(method, server + path, { ...rest, headers: { authorization: `Bearer ${apiKey}`, ...rest.headers } });

  return {
    url,
    /** The provider itself, with no proxy between. */
    sandboxUrl,
    databaseUrl: database.url,
    dataDir: settings.dataDir,
    env,
    apiKey,
    operator,
    /** Stands between Marra's processes and the provider. */
    providerProxy,
    web,
    sandbox: { ...sandbox, url: sandboxUrl },
    /** Absent with `worker: false`. */
    worker: worker as TestProcess,
    /** One more web process on the same database, on a port of its own. */
    startWeb: async () => runWeb(await reservePort()),
    /** The same build under a plain `next start`, with none of Marra's own server. */
    async startPlainNext() {
      const on = await reservePort();
      const plainUrl = localUrlOf(LOOPBACK, on);
      const args = ['node_modules/next/dist/bin/next', 'start', '--hostname', LOOPBACK, '--port', String(on)];
      const isReady = () =>
        callApi('GET', `${plainUrl}/api/health`).then(
          ({ status }) => status === 200,
          () => false,
        );
      return { ...(await run({ ...webProgram(env), args, isReady })), url: plainUrl };
    },
    startWorker,
    /** A stack has no provider webhooks until this is called. Gives the proxy that they pass on their way to Marra. */
    async receiveWebhooks() {
      const proxy = await startFaultProxy(url);
      onStop(() => proxy.stop());
      await connectDemoWebhooks(settings, apiKey, proxy.url);
      return proxy;
    },
    /** One more merchant, with an account at any provider. Gives its API key. */
    addMerchant: (provider: NewMerchant['provider']) => addMerchant(settings, provider),
    api,
    movements: sandboxControl(sandboxUrl).movements,
    /** Creates a payment under a new key. Throws unless the answer is 201 or 202. */
    async createPayment(body: Record<string, unknown>): Promise<PaymentResource> {
      const reply = await api('POST', '/api/v1/payments', { body, key: randomUUID() });
      if (reply.status > 202) throw new Error(`Creating a payment gave ${reply.status}: ${JSON.stringify(reply.body)}`);
      return reply.body;
    },
  };
}
