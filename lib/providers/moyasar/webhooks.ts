import { createHash, timingSafeEqual } from 'node:crypto';
import { z } from 'zod';
import type { Mode } from '@/lib/domain/outcome';
import { parseJson } from '@/lib/providers/json';
import type { WebhookDelivery, WebhookReading } from '@/lib/providers/port';

const name = z.string().regex(/^[ -~]{1,255}$/);

const envelopeSchema = z.looseObject({ secret_token: z.string() });
const eventSchema = z.object({
  id: name,
  // Moyasar's own pages spell this event both ways.
  type: z
    .string()
    .regex(/^[a-z_]{1,100}$/)
    .overwrite((type) => (type === 'payment_faild' ? 'payment_failed' : type)),
  live: z.boolean(),
  data: z.object({
    id: name.optional(),
    refunded: z.unknown().optional(),
    verification_code: z.union([z.string(), z.number()]).optional().catch(undefined),
  }),
});

/** Digests have one length, so the comparison gives away neither the secret's bytes nor how many there are. */
function isSameSecret(given: string, ours: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(ours));
}

/** There is no signature: the body holds the secret itself, which goes no further than this function. */
export function readWebhook(mode: Mode, { body }: WebhookDelivery, secrets: readonly string[]): WebhookReading {
  const { data: envelope } = envelopeSchema.safeParse(parseJson(Buffer.from(body).toString()));
  if (!envelope) return 'not_authentic';
  const { secret_token: given, ...payload } = envelope;
  if (!secrets.some((secret) => isSameSecret(given, secret))) return 'not_authentic';

  const { data: event } = eventSchema.safeParse(payload);
  if (!event) return 'unreadable';
  const { id, type, live, data } = event;
  if (live !== (mode === 'live')) return 'not_authentic';
  const charge = type.startsWith('payment_') && data.id ? { chargeProviderId: data.id } : null;
  const code = type === 'webhook_verification' ? /^\d{6}$/.exec(String(data.verification_code))?.[0] : undefined;
  // A payment that is refunded in part may still be called paid.
  const saysOnlyPaid = type === 'payment_paid' && data.refunded === 0;
  return { id, type, charge, saysOnlyPaid, payload, verificationCode: code };
}
