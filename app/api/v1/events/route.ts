import { CURSOR_RULE, MAX_PAGE_SIZE } from '@/lib/contract/requests';
import { FIRST_CURSOR, listEventsQuery } from '@/lib/contract/webhook-endpoints';
import { readQuery } from '@/lib/http/input';
import { merchantRoute } from '@/lib/http/merchant';
import { namingFields, WrongRequest } from '@/lib/http/problem';
import { presentMerchantEvent } from '@/lib/notify/events';
import { listMerchantEvents } from '@/lib/store/merchant-events';

export const GET = merchantRoute(async ({ engine, request, merchantId }) => {
  const { cursor = FIRST_CURSOR, limit = MAX_PAGE_SIZE } = readQuery(request, listEventsQuery);
  const after = cursor === FIRST_CURSOR ? undefined : cursor;
  const events = await listMerchantEvents(engine.database, { merchantId, after, limit });
  if (!events) throw new WrongRequest('invalid_request', namingFields([{ field: 'cursor', message: CURSOR_RULE }]));
  const data = await Promise.all(events.map((event) => presentMerchantEvent(engine, event)));
  return { status: 200, body: { data, next_cursor: data.at(-1)?.id ?? cursor, has_more: data.length === limit } };
});
