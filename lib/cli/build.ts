import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Child } from './child';
import { PROJECT_ROOT, projectPath } from './project';
import type { Reporter } from './reporter';

/** bin/prepare.js keeps a hash of the sources here. */
const SOURCES = projectPath('dist/server/sources');
const STAMP = projectPath('.next/marra-sources');
/** How Next's build names a package that it leaves out: by a link of its own, whose name ends in a hash. */
const LINKED_PACKAGE = /^(.+)-[0-9a-f]{16}$/;

/** Makes the production build, unless the last one was made from the same sources. */
export async function ensureBuild(reporter: Reporter): Promise<void> {
  const sources = readFileSync(SOURCES, 'utf8');
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === sources) return;
  reporter.say('Building the web application (once for each change to the code)');
  rmSync(STAMP, { force: true });
  const build = new Child(
    {
      name: 'The build',
      command: process.execPath,
      args: [createRequire(import.meta.url).resolve('next/dist/bin/next'), 'build'],
      cwd: PROJECT_ROOT,
      env: { ...process.env, NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' },
    },
    (line) => reporter.output('build', line),
  );
  await build.succeeded();
  unlinkPackages();
  writeFileSync(STAMP, sources);
}

/** `npm pack` drops links, so the build is given each package's real name. */
function unlinkPackages(): void {
  const links = projectPath('.next/node_modules');
  const names = readdirSync(links).flatMap((name) =>
    name.startsWith('@') ? readdirSync(`${links}/${name}`).map((inner) => `${name}/${inner}`) : name,
  );
  const server = projectPath('.next/server');
  for (const file of readdirSync(server, { recursive: true, encoding: 'utf8' })) {
    if (!file.endsWith('.js')) continue;
    const code = readFileSync(`${server}/${file}`, 'utf8');
    const renamed = names.reduce((text, name) => text.replaceAll(name, name.replace(LINKED_PACKAGE, '$1')), code);
    if (renamed !== code) writeFileSync(`${server}/${file}`, renamed);
  }
  rmSync(links, { recursive: true });
}
