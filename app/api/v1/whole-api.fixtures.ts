import { apiRoutes } from '@/e2e/api/routes.fixtures';
import { projectPath } from '@/lib/cli/project';
import { startApi } from './api.fixtures';

/** `startApi`, with every route under app/api. */
export async function startWholeApi() {
  const paths = (await apiRoutes()).map((route) => route.split(' ')[1]).filter((path) => !path.includes('...'));
  const routes = [...new Set(paths)].map(async (path) => [
    path.replace(/\[(\w+)\]/g, ':$1'),
    await import(/* @vite-ignore */ projectPath(`app${path}/route.ts`)),
  ]);
  return startApi(Object.fromEntries(await Promise.all(routes)));
}

export type WholeApi = Awaited<ReturnType<typeof startWholeApi>>;
