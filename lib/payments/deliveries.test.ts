import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { DAY_MS } from '@/lib/domain/limits';
import { after } from '@/lib/domain/schedule';
import { startReceiver } from '@/lib/notify/webhooks.fixtures';
import { newId } from '@/lib/platform/ids';
import { MERCHANT_WEBHOOK } from '@/lib/store/queues';
import { deleteOldDeliveries, deliveryRecorder, listDeliveries } from '@/lib/store/webhook-deliveries';
import { exhaustJobs, runJobs } from '@/lib/worker/jobs.fixtures';
import { resendEvent, sendTestEvent } from './deliveries';
import { startTestEngine, type TestEngine } from './engine.fixtures';

let t: TestEngine;
beforeEach(async () => {
  t = await startTestEngine();
});
afterEach(() => t.stop());

async function refusingShop() {
  const shop = await startReceiver((response) => response.writeHead(500).end('a stack trace'));
  onTestFinished(shop.stop);
  const created = await t.engine.endpoints.create(t.merchantId, { url: shop.url, event_types: ['payment.succeeded'] });
  return Object.assign(shop, { id: String(created?.id) });
}

test('each try is recorded, and how a delivery ended outlives the retention', async () => {
  const { database } = t.engine;
  const shop = await refusingShop();
  const paid = await t.create({ source: 'tok_ok' });
  await exhaustJobs(t.engine, MERCHANT_WEBHOOK);
  expect(await sendTestEvent(t.engine, shop.id)).toMatchObject({ statusCode: 500, error: 'http_500', paymentId: null });
  const eventId = String(shop.deliveries[0]?.headers['webhook-id']);
  expect(await resendEvent(t.engine, { id: shop.id, merchantId: 'mer_other' }, eventId)).toBeNull();
  shop.answer = (response) => response.writeHead(204).end();
  await resendEvent(t.engine, { id: shop.id, merchantId: t.merchantId }, eventId);
  await runJobs(t.engine, MERCHANT_WEBHOOK);
  expect(await database.prisma.webhookDelivery.count()).toBe(shop.deliveries.length);

  expect(await deleteOldDeliveries(database, after(t.engine.now(), -DAY_MS), 100)).toBe(0);
  await deleteOldDeliveries(database, after(t.engine.now(), DAY_MS), 100);
  expect(await database.prisma.webhookDelivery.findMany({ orderBy: { outcome: 'asc' } })).toMatchObject([
    { outcome: 'abandoned', paymentId: paid.id, eventId, statusCode: 500 },
    { outcome: 'delivered', paymentId: paid.id, eventId, statusCode: 204, error: null },
  ]);
});

test('tries that end together share one insert, and are listed in pages', async () => {
  const { database } = t.engine;
  const { id } = await refusingShop();
  const first = await sendTestEvent(t.engine, id);
  if (!first) throw new Error('No delivery');
  const query = vi.fn((text: string, values: unknown[]) => database.pool.query(text, values));
  const record = deliveryRecorder({ query } as never);
  await Promise.all(Array.from({ length: 30 }, () => record({ ...first, id: newId('whd') })));
  expect(query).toHaveBeenCalledOnce();

  const newer = await listDeliveries(database, id);
  const older = await listDeliveries(database, id, String(newer.nextCursor));
  const ids = [...newer.items, ...older.items].map((delivery) => delivery.id);
  expect([ids.length, older.nextCursor]).toEqual([31, null]);
  expect(ids).toEqual([...new Set(ids)].sort().reverse());
});
