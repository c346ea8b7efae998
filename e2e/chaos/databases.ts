import { chownSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { postgresProgram } from '@/e2e/support/dump';
import { reservePort } from '@/e2e/support/ports';
import { query } from '@/e2e/support/postgres';
import { startRelay } from '@/e2e/support/relay';
import { Child } from '@/lib/cli/child';
import { aptRecipe, findOnPath, install } from '@/lib/cli/install';
import { LOOPBACK } from '@/lib/cli/ports';
import { accessTo } from '@/lib/cli/postgres/cluster';
import { randomHex } from '@/lib/platform/ids';
import { Victim } from './victim';

export const TOPOLOGIES = ['direct', 'pgbouncer', 'failover'] as const;

export type Topology = (typeof TOPOLOGIES)[number];
export type OnStop = (cleanup: () => unknown) => void;

const ROLE = 'marra';
const SERVER_OPTIONS = ['fsync=on', `listen_addresses=${LOOPBACK}`, 'unix_socket_directories=', 'shared_buffers=256MB'];
/** Debian puts it here, which is not on an ordinary user's `PATH`. */
const DEBIAN_PGBOUNCER = '/usr/sbin/pgbouncer';
const POLL_MS = 100;

/** PostgreSQL servers that share a folder and a password. Each is known by the name of its own folder in that one. */
export function clustersIn(parent: string, onStop: OnStop) {
  const folder = join(parent, 'postgres');
  mkdirSync(folder, { mode: 0o700 });
  const { path, close, ...access } = accessTo(folder);
  onStop(close);
  const password = randomHex();
  const urlOf = (port: number) => `postgresql://${ROLE}:${password}@${LOOPBACK}:${port}/postgres`;
  const run = (name: string, args: string[]) =>
    new Child({ ...access, name, command: postgresProgram(name), args }, () => {}).succeeded();
  if (access.user) chownSync(folder, access.user.uid, access.user.gid);

  async function serve(name: string, command: string, args: string[], port: number, url = urlOf(port)) {
    const isReady = () => query(url, 'SELECT').then(Boolean, () => sleep(POLL_MS, false));
    const victim = new Victim(
      { ...access, name, command, args, isReady, stopSignal: 'SIGINT' },
      join(parent, `${name}.log`),
    );
    onStop(() => victim.kill());
    return Object.assign(await victim.start(), { port, url });
  }

  return {
    urlOf,
    async create(name: string) {
      writeFileSync(join(folder, 'password'), password);
      const options = [`--username=${ROLE}`, '--auth=scram-sha-256', '--encoding=UTF8', '--locale=C', '--no-sync'];
      await run('initdb', [`--pgdata=${path}/${name}`, `--pwfile=${path}/password`, ...options]);
    },
    /** A base backup. As a standby, it follows the server that it was taken from. */
    copy: (from: string, name: string, as: 'backup' | 'standby') =>
      run('pg_basebackup', [
        '-d',
        from,
        '-D',
        `${path}/${name}`,
        '-N',
        '-c',
        'fast',
        ...(as === 'standby' ? ['-R'] : []),
      ]),
    async start(name: string) {
      const port = await reservePort();
      const options = SERVER_OPTIONS.flatMap((option) => ['-c', option]);
      return serve(name, postgresProgram('postgres'), ['-D', `${path}/${name}`, '-p', String(port), ...options], port);
    },
    async startPooler(serverPort: number) {
      const port = await reservePort();
      const lines = [
        ...['[databases]', `postgres = host=${LOOPBACK} port=${serverPort}`, '[pgbouncer]', 'pool_mode = transaction'],
        ...[`listen_addr = ${LOOPBACK}`, `listen_port = ${port}`, 'unix_socket_dir =', 'idle_transaction_timeout = 10'],
        ...['auth_type = scram-sha-256', `auth_file = ${path}/users`, 'server_login_retry = 1', 'log_connections = 0'],
      ];
      writeFileSync(join(folder, 'users'), `"${ROLE}" "${password}"\n`);
      writeFileSync(join(folder, 'pgbouncer.ini'), `${lines.join('\n')}\n`);
      return serve('pgbouncer', pgbouncerProgram(), [`${path}/pgbouncer.ini`], port);
    },
  };
}

function pgbouncerProgram(): string {
  const find = () => findOnPath('pgbouncer') ?? [DEBIAN_PGBOUNCER].find((path) => existsSync(path));
  const recipes = [aptRecipe('pgbouncer'), { commands: [['brew', 'install', 'pgbouncer']] }];
  if (!find()) install('PgBouncer', recipes, 'Install it from https://www.pgbouncer.org/install.html.');
  return find() ?? 'pgbouncer';
}

/** Marra reaches the server of the moment through `relay`, as it would through a floating address. */
export async function startDatabase(topology: Topology, folder: string, onStop: OnStop) {
  const clusters = clustersIn(folder, onStop);
  await clusters.create('primary');
  const primary = await clusters.start('primary');
  const relay = await startRelay(primary.port);
  onStop(relay.stop);
  const directUrl = clusters.urlOf(relay.port);

  let standby: typeof primary | undefined;
  if (topology === 'failover') {
    await clusters.copy(primary.url, 'standby', 'standby');
    standby = await clusters.start('standby');
    await query(primary.url, "ALTER SYSTEM SET synchronous_standby_names = '*'");
    await query(primary.url, 'SELECT pg_reload_conf()');
    const isSynchronous = "SELECT FROM pg_stat_replication WHERE sync_state = 'sync'";
    while ((await query(primary.url, isSynchronous)).length === 0) await sleep(POLL_MS);
  }
  const pooler = topology === 'pgbouncer' ? await clusters.startPooler(relay.port) : undefined;

  const database = {
    clusters,
    relay,
    pooler,
    server: primary,
    directUrl,
    url: pooler ? `${pooler.url}?pgbouncer=true` : directUrl,
    victims: [primary, standby, pooler].filter((victim) => victim !== undefined),
    /** The primary falls silent for good, and resets no connection, as when its machine loses power. */
    async failOver() {
      if (!standby) throw new Error('There is no standby');
      primary.freeze();
      await query(standby.url, 'SELECT pg_promote()');
      database.server = standby;
      relay.targets = [standby.port];
    },
  };
  return database;
}
