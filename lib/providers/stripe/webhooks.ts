import { z } from 'zod';
import { parseJson } from '@/lib/providers/json';
import type { ChargeHints, ProviderAccount, WebhookDelivery, WebhookReading } from '@/lib/providers/port';
import { isFreshlySigned } from '@/lib/providers/signature';
import { modeOf } from './account';
import { id, metadataSchema, namesOf } from './objects';

/** Stripe signs once for each secret that an endpoint has, which is two while one is being rolled. */
const MAX_SIGNATURES = 4;
/** The addresses in `next_action` hold the client secret too, and a dispute's `evidence` describes the customer. */
const NEVER_KEPT = ['client_secret', 'next_action', 'evidence'];
const PAID = ['payment_intent.succeeded', 'charge.succeeded'];

// An event has the shape of its endpoint's API version, not the SDK's, so only what every version has is read.
const eventSchema = z.object({
  id,
  type: z.string().regex(/^[\w.]{1,100}$/),
  livemode: z.boolean(),
  /** Only in a connected account's events. */
  account: z.string().nullish(),
  data: z.object({
    object: z.object({
      object: z.string(),
      id: id.optional().catch(undefined),
      payment_intent: id.nullish(),
      metadata: metadataSchema.catch({}),
    }),
  }),
});

/** The SDK could check this, but it accepts any time in the future, and would have to be loaded to refuse a forgery. */
function isSigned({ headers, body }: WebhookDelivery, secrets: readonly string[]): boolean {
  const fields = (headers.get('stripe-signature') ?? '').split(',');
  const time = fields.find((field) => field.startsWith('t='));
  const signatures = fields.filter((field) => field.startsWith('v1=')).slice(0, MAX_SIGNATURES);
  return signatures.some((signature) => isFreshlySigned(`${time},${signature}`, body, secrets));
}

function chargeOf(subject: z.infer<typeof eventSchema>['data']['object']): ChargeHints | null {
  if (subject.object === 'payment_intent' && subject.id) return namesOf(subject.id, subject.metadata);
  return subject.payment_intent ? { chargeProviderId: subject.payment_intent } : null;
}

export function readWebhook(
  { account, mode }: ProviderAccount,
  delivery: WebhookDelivery,
  secrets: readonly string[],
): WebhookReading {
  if (!isSigned(delivery, secrets)) return 'not_authentic';
  const text = Buffer.from(delivery.body).toString();
  const payload = parseJson(text, (name, value) => (NEVER_KEPT.includes(name) ? undefined : value));
  const { data: event } = eventSchema.safeParse(payload);
  if (!event) return 'unreadable';
  if ((event.account ?? account) !== account || modeOf(event.livemode) !== mode) return 'not_authentic';
  const { id, type, data } = event;
  return { id, type, charge: chargeOf(data.object), saysOnlyPaid: PAID.includes(type), payload };
}
