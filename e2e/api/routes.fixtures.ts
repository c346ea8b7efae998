import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { projectPath } from '@/lib/cli/project';

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'];

/** Every handler under app/api, as `POST /api/v1/payments/[id]/refunds`. It is read from the code, so none is missed. */
export async function apiRoutes(): Promise<string[]> {
  const files = readdirSync(projectPath('app/api'), { recursive: true, encoding: 'utf8' });
  const routes = files
    .filter((file) => file.endsWith('/route.ts'))
    .map(async (file) => {
      const handlers = await import(/* @vite-ignore */ projectPath(`app/api/${file}`));
      return METHODS.filter((method) => method in handlers).map((method) => `${method} /api/${dirname(file)}`);
    });
  return (await Promise.all(routes)).flat().sort();
}
