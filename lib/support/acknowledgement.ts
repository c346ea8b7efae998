import type { EndpointResource } from '@/lib/contract/webhook-endpoints';
import type { Payment } from '@/lib/domain/payment';
import type { Engine } from '@/lib/payments/engine';
import type { WebhookDelivery } from '@/lib/store/generated/client';

export interface Receiver {
  endpointId: string;
  /** The rest of an address may hold a secret. Null once the endpoint is deleted. */
  host: string | null;
  state: 'acknowledged' | 'retrying' | 'dead' | 'untried';
  /** The try that was acknowledged, or else the last. */
  last: Pick<WebhookDelivery, 'at' | 'statusCode' | 'error'> | null;
}

/** Whether the shop's server has answered 2xx to the webhook of the payment's present result. */
export interface Acknowledgement {
  state: Receiver['state'] | 'partly' | 'no_result' | 'no_endpoint';
  event: { id: string; type: string } | null;
  receivers: Receiver[];
}

const STATES: Record<string, Receiver['state']> = { delivered: 'acknowledged', failed: 'retrying', abandoned: 'dead' };

/** `tries` are newest first. */
function receiverOf(endpointId: string, endpoints: EndpointResource[], tries: WebhookDelivery[]): Receiver {
  const own = tries.filter((delivery) => delivery.endpointId === endpointId);
  const last = own.find(({ outcome }) => outcome === 'delivered') ?? own[0] ?? null;
  const url = endpoints.find(({ id }) => id === endpointId)?.url;
  return { endpointId, host: url ? new URL(url).host : null, state: STATES[last?.outcome ?? ''] ?? 'untried', last };
}

function overall(receivers: Receiver[]): Acknowledgement['state'] {
  const has = (state: Receiver['state']): boolean => receivers.some((receiver) => receiver.state === state);
  if (has('acknowledged')) return has('retrying') || has('dead') ? 'partly' : 'acknowledged';
  return (['retrying', 'dead', 'untried'] as const).find(has) ?? 'no_endpoint';
}

export async function acknowledgementOf(engine: Engine, payment: Payment): Promise<Acknowledgement> {
  const { prisma } = engine.database;
  const { id: paymentId, merchantId, status } = payment;
  // A status that is no result, such as `verifying`, has no event of its name, but for the bank's check.
  const type = `payment.${status}`;
  const event =
    status !== 'requires_action' &&
    (await prisma.merchantEvent.findFirst({ where: { paymentId, type }, select: { id: true, type: true } }));
  if (!event) return { state: 'no_result', event: null, receivers: [] };

  const [endpoints, tries] = await Promise.all([
    engine.endpoints.list(merchantId),
    prisma.webhookDelivery.findMany({ where: { paymentId, eventId: event.id }, orderBy: { id: 'desc' } }),
  ]);
  const ids = new Set([
    ...endpoints
      .filter(({ event_types: types }) => types?.some((wanted) => wanted === type) ?? true)
      .map(({ id }) => id),
    ...tries.filter(({ outcome }) => outcome === 'delivered').map(({ endpointId }) => endpointId),
  ]);
  const receivers = [...ids].map((id) => receiverOf(id, endpoints, tries));
  return { state: overall(receivers), event, receivers };
}
