import { spawnSync } from 'node:child_process';
import { chownSync, closeSync, existsSync, mkdtempSync, openSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Child, type Program } from '@/lib/cli/child';
import { IS_ROOT } from '@/lib/cli/install';
import { freePort, LOOPBACK } from '@/lib/cli/ports';
import type { Reporter } from '@/lib/cli/reporter';
import { Supervisor } from '@/lib/cli/supervise';
import { dataPath } from '@/lib/platform/data-folder';
import { keptSecret, writePrivateFile } from '@/lib/platform/private-file';
import { SetupError } from '@/lib/platform/setup-error';
import { holderOf, removeStaleLock } from './lock';
import { postgresPrograms } from './programs';

const ROLE = 'marra';
/** How long a server that is starting or stopping gets to finish. */
const SETTLE_TIMEOUT_MS = 60_000;
const SETTLE_POLL_MS = 50;

const INITDB_OPTIONS = [`--username=${ROLE}`, '--auth=scram-sha-256', '--encoding=UTF8', '--locale=C'];
/** On the command line these outrank any configuration file. */
const SERVER_OPTIONS = [
  'fsync=on',
  'synchronous_commit=on',
  `listen_addresses=${LOOPBACK}`,
  // A socket's path is limited to about 100 bytes, and a data folder's is not.
  'unix_socket_directories=',
  'timezone=UTC',
  'max_connections=200',
  // An error's detail and statement may hold a customer's data.
  'log_error_verbosity=terse',
  'log_min_error_statement=panic',
];

export interface PrivateDatabase {
  url: string;
  /** True if another Marra process runs it. Then `stop` leaves it running. */
  borrowed: boolean;
  stop(): Promise<void>;
}

/** Runs the PostgreSQL of a data folder, and creates it the first time. */
export async function startPrivateDatabase(dataDir: string, reporter: Reporter): Promise<PrivateDatabase> {
  const cluster = dataPath(dataDir, 'cluster');
  const urlFile = dataPath(dataDir, 'databaseUrl');
  const lastUrl = (): string => readFileSync(urlFile, 'utf8').trim();
  if (!existsSync(cluster)) await createCluster(dataDir, reporter);
  if (await isServing(cluster)) return { url: lastUrl(), borrowed: true, stop: async () => {} };

  const port = await freePort(existsSync(urlFile) ? Number(new URL(lastUrl()).port) : 0);
  const url = `postgresql://${ROLE}:${keptSecret(dataPath(dataDir, 'databasePassword'))}@${LOOPBACK}:${port}/postgres`;
  writePrivateFile(urlFile, `${url}\n`);

  const programs = postgresPrograms(Number(readFileSync(join(cluster, 'PG_VERSION'), 'utf8')));
  const { path, close, ...access } = accessTo(cluster);
  const server = new Supervisor(() => {
    removeStaleLock(cluster);
    return {
      ...access,
      name: 'PostgreSQL',
      command: join(programs, 'postgres'),
      args: ['-D', path, '-p', String(port), ...SERVER_OPTIONS.flatMap((option) => ['-c', option])],
      // The fast shutdown, which does not wait for clients to leave.
      stopSignal: 'SIGINT',
      isReady(pid: number): boolean {
        const holder = holderOf(cluster);
        return holder?.pid === pid && holder.ready;
      },
    };
  }, reporter);
  await server.start();
  return { url, borrowed: false, stop: () => server.stop().then(close) };
}

/** The cluster is made beside its place and then moved there, so one that exists is whole. */
async function createCluster(dataDir: string, reporter: Reporter): Promise<void> {
  const programs = postgresPrograms();
  reporter.say('Creating the database');
  const cluster = dataPath(dataDir, 'cluster');
  const password = keptSecret(dataPath(dataDir, 'databasePassword'));
  const draft = mkdtempSync(`${cluster}.`);
  const { path, close, ...access } = accessTo(draft);
  try {
    const passwordFile = join(draft, 'password');
    writePrivateFile(passwordFile, password);
    if (access.user) for (const own of [draft, passwordFile]) chownSync(own, access.user.uid, access.user.gid);
    const args = [`--pgdata=${path}/data`, `--pwfile=${path}/password`, ...INITDB_OPTIONS];
    const initdb = { ...access, name: 'initdb', command: join(programs, 'initdb'), args };
    await new Child(initdb, (line) => reporter.output('PostgreSQL', line)).succeeded();
    if (!existsSync(cluster)) renameSync(join(draft, 'data'), cluster);
  } finally {
    close();
    rmSync(draft, { recursive: true, force: true });
  }
}

async function isServing(cluster: string): Promise<boolean> {
  const deadline = performance.now() + SETTLE_TIMEOUT_MS;
  for (let holder = holderOf(cluster); holder; holder = holderOf(cluster)) {
    if (holder.ready) return true;
    if (performance.now() > deadline) {
      throw new SetupError(`PostgreSQL (process ${holder.pid}) is still starting or stopping in ${cluster}.`);
    }
    await sleep(SETTLE_POLL_MS);
  }
  return false;
}

type Access = Pick<Program, 'cwd' | 'env' | 'user' | 'files'> & { path: string; close(): void };

/**
 * How PostgreSQL's programs reach `folder`. They refuse to run as root, and another user may not be able to pass
 * through the folders above. So root opens the folder and hands over the descriptor, and no permission is widened.
 */
export function accessTo(folder: string): Access {
  // Nothing is inherited: neither the user's locale nor PGPORT and its kin.
  const bare = { cwd: '/', env: { NODE_ENV: 'production', LC_ALL: 'C' } } as const;
  if (!IS_ROOT) return { ...bare, path: folder, close: () => {} };
  const descriptor = openSync(folder, 'r');
  const user = accountOf('postgres') ?? accountOf('nobody');
  return { ...bare, user, files: [descriptor], path: '/proc/self/fd/3', close: () => closeSync(descriptor) };
}

function accountOf(name: string): Program['user'] {
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(spawnSync('id', [flag, name], { encoding: 'utf8' }).stdout));
  return uid && gid ? { uid, gid } : undefined;
}
