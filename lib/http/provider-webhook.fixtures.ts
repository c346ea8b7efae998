import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { expect } from 'vitest';
import { startFaultProxy } from '@/e2e/support/fault-proxy';
import { connectSandboxWebhooks } from '@/lib/cli/sandbox-webhooks';
import { SECRET, type TestEngine } from '@/lib/payments/engine.fixtures';
import { newId } from '@/lib/platform/ids';
import { PROVIDER_WEBHOOK } from '@/lib/store/queues';
import { runJobs } from '@/lib/worker/jobs.fixtures';
import { receiveProviderWebhook } from './provider-webhook';
import { replyTo } from './route';

export type TestWebhooks = Awaited<ReturnType<typeof receiveWebhooks>>;

/** Has a test engine's sandbox send it real webhooks, through a fault proxy. Their jobs run when a test says so. */
export async function receiveWebhooks({ engine, providerAccountId, proxy: providerProxy }: TestEngine) {
  async function answer(request: Request) {
    const [provider = '', account = ''] = new URL(request.url).pathname.split('/').slice(-2);
    const exchange = { engine, request, requestId: newId('req'), params: { provider, account } };
    const { status, body } = await replyTo(exchange, receiveProviderWebhook);
    return Response.json(body, { status });
  }
  const server = createServer(getRequestListener(answer, { overrideGlobalObjects: false }));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const proxy = await startFaultProxy(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  const addresses = { sandboxUrl: providerProxy.url, marraUrl: proxy.url };
  const connect = () => connectSandboxWebhooks(engine.database, SECRET, providerAccountId, addresses);

  const stored = () => engine.database.prisma.providerWebhook.findMany({ orderBy: { receivedAt: 'asc' } });
  /** Waits until that many events are stored in all. */
  const received = (count: number) => expect.poll(() => engine.database.prisma.providerWebhook.count()).toBe(count);
  const work = () => runJobs(engine, PROVIDER_WEBHOOK);

  return {
    ...(await connect()),
    /** Stands between the sandbox and Marra. */
    proxy,
    /** Registers again, with the newest secret. */
    connect,
    stored,
    received,
    work,
    /** Waits until that many events are stored in all, and runs the jobs that wait. */
    async follow(count: number) {
      await received(count);
      await work();
    },
    async stop() {
      await proxy.stop();
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}
