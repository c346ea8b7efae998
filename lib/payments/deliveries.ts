import { TEST_EVENT_TYPE, type TestEvent } from '@/lib/contract/webhook-endpoints';
import { idAt } from '@/lib/domain/ids';
import type { Destination, OwnEndpoint } from '@/lib/notify/endpoints';
import { askWebhook } from '@/lib/notify/post-webhook';
import { enqueue } from '@/lib/store/jobs';
import { MERCHANT_WEBHOOK } from '@/lib/store/queues';
import type { Delivery } from '@/lib/store/webhook-deliveries';
import type { Engine } from './engine';

/** From the lookup of the name to the last byte of the reply. */
const DEADLINE_MS = 15_000;

/** Sends an event to an endpoint once, and records how that went. */
export async function tryDelivery(
  engine: Engine,
  destination: Destination,
  message: { id: string; type: string },
  { isLast, ...about }: Pick<Delivery, 'endpointId' | 'paymentId'> & { isLast: boolean },
): Promise<Delivery> {
  const at = engine.now();
  const startedAt = performance.now();
  const { status, failure } = await askWebhook(destination, message, AbortSignal.timeout(DEADLINE_MS));
  const failed = isLast ? 'abandoned' : 'failed';
  const delivery: Delivery = {
    ...about,
    id: idAt('whd', at, engine.randomHex()),
    eventId: message.id,
    eventType: message.type,
    outcome: failure ? failed : 'delivered',
    statusCode: status,
    error: failure,
    at,
    durationMs: Math.round(performance.now() - startedAt),
  };
  // A record that cannot be written is logged, and is no reason to deliver again.
  await engine.background(engine.store.recordDelivery(delivery));
  return delivery;
}

/** One try, now. Null if the endpoint is gone. */
export async function sendTestEvent(engine: Engine, endpointId: string): Promise<Delivery | null> {
  const destination = await engine.endpoints.destination(endpointId);
  const now = engine.now();
  const id = idAt('evt', now, engine.randomHex());
  const event: TestEvent = { id, type: TEST_EVENT_TYPE, timestamp: now.toISOString(), data: {} };
  return destination && tryDelivery(engine, destination, event, { endpointId, paymentId: null, isLast: true });
}

/** Queues an event again, under its own id and with a full run of retries. Null if it is not this merchant's. */
export async function resendEvent(
  { database: { prisma } }: Engine,
  { id: endpointId, merchantId }: OwnEndpoint,
  eventId: string,
): Promise<{ paymentId: string } | null> {
  const event = await prisma.merchantEvent.findUnique({
    where: { id: eventId, merchantId },
    select: { paymentId: true },
  });
  if (event) await enqueue(prisma, MERCHANT_WEBHOOK, { ...event, merchantId, eventId, endpointId }, endpointId);
  return event;
}
