import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { listen } from '@/lib/cli/ports';
import { scrape } from '@/lib/http/metrics';
import { engine } from '@/lib/payments/engine';
import { settings } from '@/lib/platform/settings';
import { workUnlessPaused } from '@/lib/worker/unless-paused';
import { serveUntilStopped } from './serve';

export async function run(): Promise<void> {
  const { host, workerMetricsPort: port, metricsToken } = settings();
  if (port) {
    const listener = getRequestListener((request) => scrape(engine(), metricsToken, request), {
      overrideGlobalObjects: false,
    });
    await listen(createServer(listener), { host, port, setting: 'WORKER_METRICS_PORT' });
  }
  const worker = workUnlessPaused(engine(), settings().dataDir);
  await serveUntilStopped('worker', async () => {
    await worker.stop();
    await engine().drain();
  });
}
