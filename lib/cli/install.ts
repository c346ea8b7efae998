import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { SetupError } from '@/lib/platform/setup-error';

export const IS_ROOT = process.getuid?.() === 0;

export function pathFolders(): string[] {
  return (process.env.PATH ?? '').split(delimiter).filter(Boolean);
}

export function findOnPath(program: string): string | undefined {
  return pathFolders()
    .map((folder) => join(folder, program))
    .find((path) => existsSync(path));
}

/** One way to install something: commands of one package manager. */
export interface Recipe {
  commands: [program: string, ...args: string[]][];
  needsRoot?: boolean;
}

export function aptRecipe(...packages: string[]): Recipe {
  const install: Recipe['commands'][number] = ['apt-get', 'install', '-y', '--no-install-recommends', ...packages];
  return { commands: [['apt-get', 'update'], install], needsRoot: true };
}

/** Follows the first recipe that this user can. If there is none, the error gives the command to run. Never uses sudo. */
export function install(what: string, recipes: Recipe[], otherwise: string): void {
  const atHand = recipes.filter(({ commands }) => commands.every(([program]) => findOnPath(program)));
  const recipe = atHand.find(({ needsRoot }) => IS_ROOT || !needsRoot);
  if (!recipe) {
    const fix = atHand[0] ? `Install it with: ${spell(atHand[0], 'sudo ')}` : otherwise;
    throw new SetupError(`${what} is not installed. ${fix}`);
  }
  console.error(`${what} is not installed. Running: ${spell(recipe)}`);
  for (const [program, ...args] of recipe.commands) {
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    const { status } = spawnSync(program, args, { env, stdio: ['ignore', process.stderr, process.stderr] });
    if (status !== 0) throw new SetupError(`Installing ${what} failed. ${otherwise}`);
  }
}

function spell({ commands }: Recipe, prefix = ''): string {
  return commands.map((words) => prefix + words.join(' ')).join(' && ');
}
