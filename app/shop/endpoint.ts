import type { EndpointRequest, Marra } from '@/lib/client';
import { perProcess } from '@/lib/platform/per-process';
import { settings } from '@/lib/platform/settings';
import { askMarra } from './marra';
import { readState, saveState } from './state';

/** Tells the shop's endpoint from any other that was made with the demo key. */
const DESCRIPTION = 'The demo shop’s stock';
const EVENT_TYPES: EndpointRequest['event_types'] = [
  'payment.succeeded',
  'payment.failed',
  'payment.canceled',
  'payment.expired',
];

async function register({ endpoints }: Marra): Promise<void> {
  const listed = await endpoints.list();
  const url = `${settings().localUrl}/shop/webhook`;
  const savedId = readState().endpoint?.id;
  // One whose secret the shop does not have, as after a lost reply, is of no use.
  for (const { id, description } of listed) {
    if (description === DESCRIPTION && id !== savedId) await endpoints.delete(id);
  }
  const own = listed.find(({ id }) => id === savedId);
  if (own) {
    // It is moved and not replaced, so that deliveries which are still being retried follow it to the new port.
    if (own.url !== url) await endpoints.update(own.id, { url });
    return;
  }
  const { id, secret } = await endpoints.create({ url, description: DESCRIPTION, event_types: EVENT_TYPES });
  saveState({ endpoint: { id, secret } });
}

const shared = perProcess('shopRegistration', (): { underWay?: Promise<boolean> } => ({}));

/**
 * Sees that webhooks will reach the shop, and says whether they will. A real shop does this once. This one's port
 * and database may differ from one start to the next.
 */
export function keepEndpoint(): Promise<boolean> {
  const registration = shared();
  registration.underWay ??= askMarra(register)
    .then((reply) => reply !== 'unreachable')
    .finally(() => {
      registration.underWay = undefined;
    });
  return registration.underWay;
}
