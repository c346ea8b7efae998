import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { query } from '@/e2e/support/postgres';
import { sandboxControl } from '@/e2e/support/sandbox-control';
import { listen } from '@/lib/notify/webhooks.fixtures';
import { check, type Said, type Told } from './checker';
import { type Client, createClient } from './client';
import type { OnStop, Topology } from './databases';
import { injectFaults } from './faults';
import { startInstallation } from './installation';
import { type LoadOptions, startLoad } from './load';

/** A webhook that met several faults in a row has backed off for minutes. */
const SETTLE_TIMEOUT_MS = 600_000;
const SETTLE_POLL_MS = 250;
const UNRESOLVED = `SELECT FROM operations
  WHERE next_check_at IS NOT NULL AND status IN ('processing', 'requires_action', 'verifying') LIMIT 1`;
const UNDELIVERED = "SELECT FROM pgboss.job WHERE name = 'merchant-webhook' AND state < 'completed' LIMIT 1";

export type ChaosOptions = LoadOptions & { topology: Topology };
export type ChaosResult = Awaited<ReturnType<typeof runChaos>>;

async function startEndpoint(told: () => Told, onStop: OnStop) {
  const [ids, webhooks] = [new Set<string>(), new Set<string>()];
  const { url, stop } = await listen(async (request, response) => {
    const event = await json(request).catch(() => null);
    if (event) {
      const { payment, attempt, refund } = event.data;
      told().add({ ...payment, attempts: attempt ? [attempt] : [], refunds: refund ? [refund] : [] });
      ids.add(event.id);
      webhooks.add(`${payment.reference} ${event.type}`);
    }
    response.end();
  });
  onStop(stop);
  return { url, ids, webhooks };
}

async function readPayments(client: Client): Promise<Said[]> {
  const payments: Said[] = [];
  for (let cursor = ''; cursor !== null; ) {
    const { body } = await client.send({
      method: 'GET',
      path: `/api/v1/payments?limit=100${cursor && `&cursor=${cursor}`}`,
    });
    for (const { reference, status, amount_captured, amount_refunded, attempts, refunds } of body.data) {
      payments.push({ reference, status, amount_captured, amount_refunded, attempts, refunds });
    }
    cursor = body.next_cursor;
  }
  return payments;
}

export async function runChaos(options: ChaosOptions, folder: string, onStop: OnStop, say: (line: string) => void) {
  const installation = await startInstallation(options.topology, folder, onStop);
  const client = createClient(installation.url, installation.apiKey);
  onStop(client.stop);
  const endpoint = await startEndpoint(() => load.told, onStop);
  await client.send({ method: 'POST', path: '/api/v1/webhook-endpoints', body: { url: endpoint.url } });

  const startMs = performance.now();
  const load = startLoad(client, options);
  const striking = injectFaults(installation, options, load, (name) => say(`${load.orders.length} begun: ${name}`));
  // A journey that is refused ends the run at once.
  const faults = await Promise.race([striking, load.done.then(() => striking)]);
  const healedMs = performance.now();
  say('Everything is running again');

  const select = (statement: string) => query(installation.database.server.url, statement);
  /** In seconds since the faults stopped. */
  async function timeUntilNo(statement: string): Promise<number> {
    while ((await select(statement)).length > 0) {
      if (performance.now() - healedMs > SETTLE_TIMEOUT_MS) return Number.POSITIVE_INFINITY;
      await sleep(SETTLE_POLL_MS);
    }
    return (performance.now() - healedMs) / 1_000;
  }
  // If a client is still waiting then, the time that is reported fails the run.
  await Promise.race([load.done, sleep(SETTLE_TIMEOUT_MS)]);
  const resolvedSeconds = await timeUntilNo(UNRESOLVED);
  const deliveredSeconds = await timeUntilNo(UNDELIVERED);

  say('Checking');
  const [payments, movements] = await Promise.all([
    readPayments(client),
    sandboxControl(installation.sandboxUrl).movements(),
  ]);
  const broken = check({ ...load, payments, movements, webhooks: endpoint.webhooks });
  for (const { id } of await select('SELECT id FROM merchant_events')) {
    if (!endpoint.ids.has(id)) broken.eventsLost.push(id);
  }
  return {
    ...client.counts,
    orders: load.orders.length,
    faults,
    broken,
    faultSeconds: (healedMs - startMs) / 1_000,
    resolvedSeconds,
    deliveredSeconds,
    charges: movements.filter(({ kind }) => kind === 'charge').length,
    refunds: movements.filter(({ kind }) => kind === 'refund').length,
    webhooks: endpoint.ids.size,
    crashes: installation.crashes(),
    audit: await installation.marra('audit'),
  };
}
