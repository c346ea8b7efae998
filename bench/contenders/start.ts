import { connect } from 'node:net';
import { testFolder } from '@/e2e/support/postgres';
import { startProcess } from '@/e2e/support/process';
import { Child } from '@/lib/cli/child';
import { aptRecipe, findOnPath, install } from '@/lib/cli/install';
import { freePort, LOOPBACK } from '@/lib/cli/ports';
import { YOUNG_HEAP } from '@/lib/cli/programs';
import { PROJECT_ROOT } from '@/lib/cli/project';
import { newSandboxAccount } from '@/lib/providers/sandbox/account';
import { openDatabase } from '@/lib/store/database';
import { createMerchant } from '@/lib/store/merchants';
import { migrate } from '@/lib/store/migrate';
import type { Installation, OnEnd } from '../support/installation';

const NEXT = 'node_modules/next/dist/bin/next';
const NEXT_APP = 'bench/contenders/next';

function isListening(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, LOOPBACK, () => resolve(Boolean(socket.end())));
    socket.on('error', () => resolve(false));
  });
}

/** A database beside Marra's on the same server, where Marra's worker cannot finish what a contender leaves. */
async function prepareDatabase(marra: Installation) {
  await marra.sql('CREATE DATABASE contenders');
  const DATABASE_URL = new URL('contenders', marra.databaseUrl).href;
  await migrate(DATABASE_URL);
  const database = openDatabase(DATABASE_URL);
  const provider = newSandboxAccount();
  const ids = await createMerchant(database, 'unused', { name: 'Textbook', timeZone: 'UTC', provider });
  await database.pool.end();
  const PROVIDER_KEY = provider.credentials.secretKey;
  return { DATABASE_URL, PROVIDER_KEY, MERCHANT_ID: ids.merchantId, ACCOUNT_ID: ids.providerAccountId };
}

/** Starts the others on Marra's PostgreSQL and provider, and Marra's own build under a plain `next start`. */
export async function startContenders(marra: Installation, onEnd: OnEnd) {
  if (!findOnPath('redis-server')) install('Redis', [aptRecipe('redis-server')], 'Install redis-server.');
  const redisPort = await freePort();
  const env = {
    ...marra.env,
    ...(await prepareDatabase(marra)),
    PROVIDER_URL: marra.sandboxUrl,
    REDIS_URL: `redis://${LOOPBACK}:${redisPort}`,
  };
  const node = { command: process.execPath, cwd: PROJECT_ROOT, env };
  await new Child({ ...node, name: 'The build', args: [NEXT, 'build', NEXT_APP] }, () => {}).succeeded();

  async function serve(name: string, program: (port: string) => object, given?: number) {
    const port = given ?? (await freePort());
    const running = await startProcess({ ...node, name, isReady: () => isListening(port), ...program(String(port)) });
    onEnd(() => running.kill());
    return { ...running, url: `http://${LOOPBACK}:${port}` };
  }
  const nextStart = (folder: string, port: string) => [NEXT, 'start', folder, '--hostname', LOOPBACK, '--port', port];
  const redisArgs = (port: string) => ['--bind', LOOPBACK, '--port', port, '--dir', testFolder()];

  await serve('Redis', (port) => ({ command: 'redis-server', args: redisArgs(port) }), redisPort);
  const peer = await serve('Peer', (PORT) => ({
    args: [YOUNG_HEAP, '--import', 'tsx', 'bench/contenders/peer.ts'],
    env: { ...env, PORT },
  }));
  const next = await serve('Next', (port) => ({ args: nextStart(NEXT_APP, port) }));
  const plain = await serve('Marra', (port) => ({ args: nextStart('.', port), env: marra.env }));
  return {
    peer: { name: 'Peer', url: `${peer.url}/payments`, process: peer },
    textbook: { name: 'Textbook', url: `${next.url}/textbook`, process: next },
    redis: { name: 'Redis recipe', url: `${next.url}/redis`, process: next },
    plain: { name: 'Marra under plain `next start`', url: `${plain.url}/api/v1/payments`, process: plain },
  };
}
