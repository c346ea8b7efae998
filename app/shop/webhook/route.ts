import { verifyWebhook } from '@/lib/client';
import { isFinal } from '@/lib/domain/status';
import { postRoute } from '../http';
import { readState } from '../state';
import { endReservation } from '../stock';

export const POST = postRoute((body, { headers }) => {
  const { endpoint } = readState();
  const event = endpoint && verifyWebhook({ body, headers, secret: endpoint.secret });
  if (!event) return new Response(null, { status: 401 });
  if (event.type === 'endpoint.test') return new Response(null, { status: 204 });
  const { order_id: orderId, status } = event.data.payment;
  // A final status never changes, so it does not matter in what order events arrive.
  if (orderId && isFinal(status)) endReservation(orderId, status === 'succeeded' ? 'fulfilled' : 'released');
  return new Response(null, { status: 204 });
});
