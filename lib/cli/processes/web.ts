import next from 'next';
import { HOT_ROUTES } from '@/app/api/hot-routes';
import { PROJECT_ROOT } from '@/lib/cli/project';
import { startWebServer } from '@/lib/cli/web-server';
import { withHotRoutes } from '@/lib/http/hot-route';
import { Door } from '@/lib/http/limits/door';
import { engine } from '@/lib/payments/engine';
import { describeError, log } from '@/lib/platform/log';
import { settings } from '@/lib/platform/settings';
import { serveUntilStopped } from './serve';

export async function run(): Promise<void> {
  const { host, port, localUrl } = settings();
  const dev = process.env.NODE_ENV === 'development';
  // Next fetches the page that an action redirects to. Behind a TLS proxy it would try https on this plain port.
  process.env.__NEXT_PRIVATE_ORIGIN = localUrl;
  const app = next({ dev, dir: PROJECT_ROOT, hostname: host, port });
  await app.prepare();
  // In development every route is Next's, which reloads it on change.
  const routes = withHotRoutes(dev ? [] : HOT_ROUTES, app.getRequestHandler());
  const server = await startWebServer(settings(), new Door(engine(), settings().limits).before(routes));
  // Next prints a page's error whole, with the values that the failed query was sent.
  if (!dev) console.error = (...parts: unknown[]) => log().error({ errors: parts.map(describeError) }, 'Next reported');
  await serveUntilStopped('web', async () => {
    await Promise.all([server.close(), engine().drain()]);
    // A request that was still arriving may have begun a provider call since.
    await engine().drain();
  });
}
