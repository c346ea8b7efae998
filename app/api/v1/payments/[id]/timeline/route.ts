import { presentEvent } from '@/lib/contract/present';
import { MAX_PAGE_SIZE, timelineQuery } from '@/lib/contract/requests';
import { isIdWithheld } from '@/lib/domain/payment';
import { readQuery } from '@/lib/http/input';
import { merchantRoute, ownPayment } from '@/lib/http/merchant';
import { readTimeline } from '@/lib/store/timeline';

export const GET = merchantRoute<{ id: string }>(async (exchange) => {
  const { cursor, limit = MAX_PAGE_SIZE } = readQuery(exchange.request, timelineQuery);
  const payment = await ownPayment(exchange);
  const { events, nextCursor } = await readTimeline(exchange.engine.database, payment.id, { after: cursor, limit });
  const { traits } = await exchange.engine.accounts.get(payment.providerAccountId);
  // An attempt that began after the payment was loaded has events here, and is not yet known to be safe to name.
  const named = payment.operations.filter((operation) => !isIdWithheld(operation, traits)).map(({ id }) => id);
  const data = events.map((event) =>
    presentEvent(event.operationId && !named.includes(event.operationId) ? { ...event, providerId: null } : event),
  );
  return { status: 200, body: { data, next_cursor: nextCursor } };
});
