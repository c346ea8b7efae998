import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { aptRecipe, IS_ROOT, install, pathFolders } from '@/lib/cli/install';
import { SetupError } from '@/lib/platform/setup-error';

const OLDEST_MAJOR = 15;
const MAJOR_TO_INSTALL = 17;
/** Folders with one subfolder for each version: Debian's, Homebrew's, and Red Hat's. */
const VERSIONED_FOLDERS = [
  { parent: '/usr/lib/postgresql', prefix: '' },
  { parent: '/opt/homebrew/opt', prefix: 'postgresql' },
  { parent: '/usr/local/opt', prefix: 'postgresql' },
  { parent: '/usr', prefix: 'pgsql-' },
];
/** Under root the server runs as another user, who cannot see into root's home. */
const CONDA_PREFIX = join(IS_ROOT ? '/opt' : join(homedir(), '.local/share'), 'marra/postgresql');

/** The folder of the machine's PostgreSQL programs. A cluster that exists opens only with its own `major` version. */
export function postgresPrograms(major?: number): string {
  const fits = (found: number): boolean => (major ? found === major : found >= OLDEST_MAJOR);
  const find = (): string | undefined => candidateFolders().find((folder) => fits(majorIn(folder)));
  const found = find();
  if (found) return found;

  const what = major ? `PostgreSQL ${major}, which made this data folder,` : `PostgreSQL ${OLDEST_MAJOR} or later`;
  const otherwise = 'Install it from https://www.postgresql.org/download/, or set DATABASE_URL.';
  const wanted = major ?? MAJOR_TO_INSTALL;
  install(
    what,
    [
      aptRecipe(major ? `postgresql-${major}` : 'postgresql'),
      { commands: [['brew', 'install', `postgresql@${wanted}`]] },
      { commands: [['micromamba', 'create', '-y', '-p', CONDA_PREFIX, '-c', 'conda-forge', `postgresql=${wanted}`]] },
    ],
    otherwise,
  );
  const installed = find();
  if (!installed) throw new SetupError(`${what} is not what the package manager installed. ${otherwise}`);
  return installed;
}

function candidateFolders(): string[] {
  const versioned = VERSIONED_FOLDERS.filter(({ parent }) => existsSync(parent)).flatMap(({ parent, prefix }) =>
    readdirSync(parent)
      .filter((name) => name.startsWith(prefix))
      .sort()
      .reverse()
      .map((name) => join(parent, name, 'bin')),
  );
  return [...pathFolders(), ...versioned, join(CONDA_PREFIX, 'bin'), printed('pg_config', '--bindir')];
}

/** NaN if the folder has no server. */
function majorIn(folder: string): number {
  if (!folder || !existsSync(join(folder, 'initdb'))) return Number.NaN;
  return Number(/\d+/.exec(printed(join(folder, 'postgres'), '--version'))?.[0]);
}

function printed(program: string, flag: string): string {
  return spawnSync(program, [flag], { encoding: 'utf8', cwd: '/' }).stdout?.trim() ?? '';
}
