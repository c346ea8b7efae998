import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { projectPath } from '@/lib/cli/project';
import type { AccessTable, Guard } from './table';

// React's own encoder, as the browser uses it for the arguments of a server action.
const { encodeReply } = createRequire(import.meta.url)('next/dist/compiled/react-server-dom-turbopack/client.edge');

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'];
const MADE_UP = 'made_up';

export interface Entry {
  /** Its key in the tables. */
  name: string;
  /** The source file. */
  file: string;
  method: string;
  path: string;
  actionId?: string;
}

const manifest = (name: string) => JSON.parse(readFileSync(projectPath(`.next/${name}.json`), 'utf8'));

/** Every page, method of a route and server action that the production build serves. */
export async function builtEntries(): Promise<Entry[]> {
  const paths: Record<string, string> = manifest('app-path-routes-manifest');
  const entries: Entry[] = [];
  for (const [source, path] of Object.entries(paths).filter(([, served]) => !served.startsWith('/_'))) {
    const isPage = source.endsWith('/page');
    const file = `app${source}.${isPage ? 'tsx' : 'ts'}`;
    const exported = isPage ? ['GET'] : Object.keys(await import(projectPath(file)));
    for (const method of exported.filter((name) => METHODS.includes(name))) {
      entries.push({ name: `${isPage ? 'page' : method} ${path}`, file, method, path });
    }
  }
  const actions: Record<string, { filename: string; exportedName: string; workers: object }> = manifest(
    'server/server-reference-manifest',
  ).node;
  for (const [actionId, { filename: file, exportedName, workers }] of Object.entries(actions)) {
    const path = paths[Object.keys(workers)[0].replace(/^app/, '')];
    entries.push({ name: `action ${file} ${exportedName}`, file, method: 'POST', path, actionId });
  }
  return entries;
}

export async function tableRows(): Promise<[name: string, guard: Guard][]> {
  const files = readdirSync(import.meta.dirname).filter((name) => /^[\w-]+\.ts$/.test(name) && name !== 'table.ts');
  const tables: { access: AccessTable }[] = await Promise.all(
    files.map((name) => import(`${import.meta.dirname}/${name}`)),
  );
  return tables.flatMap(({ access }) => Object.entries(access));
}

export interface Answer {
  status: number;
  /** The path that it redirects to. */
  to: string | undefined;
  cookie: string;
  text: string;
}

/** An action gets its form twice, which suits both `(form)` and `(previous, form)`. */
export async function ask(
  url: string,
  { method, path, actionId }: Entry,
  headers: Record<string, string>,
  fields: Record<string, string> = {},
): Promise<Answer> {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  const response = await fetch(url + path.replace(/\[+[^\]]+\]+/g, MADE_UP), {
    method,
    headers: { origin: url, ...(actionId && { 'next-action': actionId }), ...headers },
    body: actionId && (await encodeReply([form, form])),
    redirect: 'manual',
  });
  const redirect = response.headers.get('x-action-redirect') ?? response.headers.get('location');
  return {
    status: response.status,
    to: redirect?.split(/[?;]/)[0],
    cookie: response.headers.getSetCookie()[0]?.split(';')[0] ?? '',
    text: await response.text(),
  };
}
