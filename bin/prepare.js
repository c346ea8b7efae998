// Makes a checkout ready to run. This is the first thing that a fresh clone runs, so it imports only Node itself.
import { spawnSync } from 'node:child_process';
import { createHash, hash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const SERVER = 'dist/server';
const ENTRIES = {
  marra: 'lib/cli/main.ts',
  web: 'lib/cli/processes/web.main.ts',
  worker: 'lib/cli/processes/worker.main.ts',
  sandbox: 'sandbox/main.ts',
};
const SOURCE_FOLDERS = ['app', 'bin', 'lib', 'prisma/schema', 'sandbox'];
/** At the top level: Next's own entry files and its configuration, and the dependencies' versions. */
const SOURCE_FILES = /^((proxy|instrumentation.*)\.ts|next\.config\.js|tsconfig\.json|package-lock\.json)$/;
const NOT_BUILT = /\.(test|fixtures)\.tsx?$|^lib\/store\/generated\//;

/** @param {string} path */
const inProject = (path) => join(ROOT, path);

/** @param {string} path */
const read = (path) => (existsSync(inProject(path)) ? readFileSync(inProject(path), 'utf8') : '');

/** @param {string} path */
const readJson = (path) => JSON.parse(read(path) || '{}');

/**
 * @param {string} doing
 * @param {string} command
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
function run(doing, command, args, env) {
  console.error(doing);
  const { status, error, stderr } = spawnSync(command, args, {
    cwd: inProject(''),
    env: { ...process.env, ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status === 0) return;
  console.error(`That failed:\n${error?.message ?? stderr}`);
  process.exit(2);
}

function ensureDependencies() {
  const needed = Object.entries(readJson('package-lock.json').packages).filter(
    ([path, { optional }]) => path && !optional,
  );
  // npm writes this file last, so an install that was interrupted is done again.
  const finished = existsSync(inProject('node_modules/.package-lock.json'));
  if (finished && needed.every(([path, { version }]) => readJson(`${path}/package.json`).version === version)) return;
  run('Installing dependencies', 'npm', [
    'install',
    '--no-save',
    '--include=dev',
    '--ignore-scripts',
    '--loglevel=error',
  ]);
}

function ensurePrismaClient() {
  const stamp = 'lib/store/generated/.sources';
  const schemas = readdirSync(inProject('prisma/schema')).filter((name) => name.endsWith('.prisma'));
  const inputs = ['node_modules/prisma/package.json', ...schemas.map((name) => `prisma/schema/${name}`)];
  const sources = hash('sha256', inputs.map(read).join('\0'));
  if (read(stamp) === sources) return;
  // Generating uses no schema engine, but Prisma downloads one unless this names a file that exists.
  const noDownload = { CHECKPOINT_DISABLE: '1', PRISMA_SCHEMA_ENGINE_BINARY: inProject('package.json') };
  run('Generating the database client', inProject('node_modules/.bin/prisma'), ['generate'], noDownload);
  writeFileSync(inProject(stamp), sources);
}

/** By content, because a checkout or a copy changes the times of files. */
function hashSources() {
  const nested = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(inProject(folder), { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
  );
  const paths = [...readdirSync(inProject('')).filter((name) => SOURCE_FILES.test(name)), ...nested]
    .filter((path) => !NOT_BUILT.test(path) && statSync(inProject(path), { throwIfNoEntry: false })?.isFile())
    .sort();
  const digest = createHash('sha256');
  for (const path of paths) digest.update(`\0${path}\0`).update(readFileSync(inProject(path)));
  return digest.digest('hex');
}

/** The command and its processes as plain JavaScript, which starts several times faster than the source does. */
async function ensureServer() {
  const sources = hashSources();
  if (read(`${SERVER}/sources`) === sources) return;
  const { build } = await import('esbuild');
  // Made beside its place and then moved there, so one that exists is whole.
  const draft = inProject(`${SERVER}.${process.pid}`);
  await build({
    absWorkingDir: inProject(''),
    entryPoints: ENTRIES,
    outdir: draft,
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20',
  });
  writeFileSync(join(draft, 'sources'), sources);
  rmSync(inProject(SERVER), { recursive: true, force: true });
  renameSync(draft, inProject(SERVER));
}

export async function prepare() {
  ensureDependencies();
  ensurePrismaClient();
  await ensureServer();
}
