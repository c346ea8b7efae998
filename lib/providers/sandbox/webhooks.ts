import { z } from 'zod';
import { parseJson } from '@/lib/providers/json';
import type { ProviderAccount, WebhookDelivery, WebhookReading } from '@/lib/providers/port';
import { isFreshlySigned } from '@/lib/providers/signature';
import { hintsOf } from './reports';

const name = z.string().regex(/^[ -~]{1,255}$/);

const eventSchema = z.object({
  id: name,
  type: z.string().regex(/^[a-z_.]{1,100}$/),
  account: z.string(),
  mode: z.string(),
  data: z.object({ charge: name.optional(), reference: name.optional(), external_id: name.optional() }).default({}),
});

export function readWebhook(
  { account, mode }: ProviderAccount,
  { headers, body }: WebhookDelivery,
  secrets: readonly string[],
): WebhookReading {
  if (!isFreshlySigned(headers.get('sandbox-signature'), body, secrets)) return 'not_authentic';
  const payload = parseJson(Buffer.from(body).toString());
  const { data: event } = eventSchema.safeParse(payload);
  if (!event) return 'unreadable';
  if (event.account !== account || event.mode !== mode) return 'not_authentic';
  const { charge, ...names } = event.data;
  const { id, type } = event;
  const hints = charge ? hintsOf({ charge, ...names }) : null;
  return { id, type, charge: hints, saysOnlyPaid: type === 'charge.succeeded', payload };
}
