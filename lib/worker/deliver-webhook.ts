import { asNote, BY_WORKER } from '@/lib/domain/decision';
import { eventOf } from '@/lib/domain/event';
import { presentMerchantEvent } from '@/lib/notify/events';
import { tryDelivery } from '@/lib/payments/deliveries';
import type { Engine } from '@/lib/payments/engine';
import type { JobTry } from '@/lib/store/jobs';

export async function deliverWebhook(
  engine: Engine,
  { eventId, endpointId }: { eventId: string; endpointId: string },
  { number, isLast }: JobTry,
): Promise<void> {
  const [destination, event] = await Promise.all([
    engine.endpoints.destination(endpointId),
    engine.store.readMerchantEvent(eventId),
  ]);
  if (!destination) return;
  const message = await presentMerchantEvent(engine, event);
  const { paymentId } = event;
  const { error: reason } = await tryDelivery(engine, destination, message, { endpointId, paymentId, isLast });

  // The failures in between would bury the payment's own story.
  if (!reason || number === 1 || isLast) {
    const detail = { event: eventId, type: event.type, endpoint: endpointId, tries: number };
    const note = reason
      ? eventOf(
          paymentId,
          isLast ? 'webhook.abandoned' : 'webhook.failed',
          { ...detail, reason },
          BY_WORKER,
          engine.now(),
        )
      : eventOf(paymentId, 'webhook.delivered', detail, BY_WORKER, engine.now());
    // A note that cannot be written is logged, and is no reason to deliver again.
    await engine.background(engine.store.commit(asNote(note)));
  }
  if (reason) throw new Error(`The endpoint ${endpointId} did not take the webhook: ${reason}`);
}
