import { z } from 'zod';
import type { Outcome } from '@/lib/domain/outcome';
import { parseJson } from '@/lib/providers/json';
import type { ChargeHints, Page } from '@/lib/providers/port';
import type { HttpReply } from '@/lib/providers/transport';
import { interpretError } from './replies';
import { kindOf } from './settlement-file';

const entrySchema = z.object({
  id: z.string().min(1),
  amount: z.int().positive(),
  charge: z.string().min(1),
  reference: z.string(),
  external_id: z.string().optional(),
});

export function hintsOf(entry: { charge: string; reference?: string; external_id?: string }): ChargeHints {
  return { chargeProviderId: entry.charge, reference: entry.reference, operationId: entry.external_id };
}

export const movementSchema = entrySchema
  .extend({
    kind: z.enum(['charge', 'refund', 'refund_failure', 'reversal', 'dispute', 'dispute_return']),
    currency: z.string(),
    at: z.iso.datetime(),
  })
  .transform((entry) => ({
    kind: entry.kind,
    // The sandbox names the capture that took a hold's money. Our books name the charge.
    providerId: entry.kind === 'charge' ? entry.charge : entry.id,
    amount: entry.amount,
    currency: entry.currency,
    at: new Date(entry.at),
    ...hintsOf(entry),
  }));

export const chargeSchema = entrySchema
  .omit({ charge: true })
  .extend({ currency: z.string(), capture: z.enum(['automatic', 'manual']) })
  .transform(({ amount, currency, capture, ...entry }) => ({
    amount,
    currency,
    capture,
    ...hintsOf({ ...entry, charge: entry.id }),
  }));

export const disputeSchema = entrySchema
  .extend({ status: z.enum(['open', 'won', 'lost']) })
  .transform((entry) => ({ providerId: entry.id, amount: entry.amount, status: entry.status, ...hintsOf(entry) }));

export const settlementSchema = z
  .object({
    id: z.string().min(1),
    type: z.string(),
    source: z.string(),
    charge: z.string().nullable(),
    amount: z.int(),
    fee: z.int(),
    vat: z.int(),
    currency: z.string(),
    at: z.iso.datetime(),
  })
  .transform(({ type, source, charge, at, ...line }) => ({
    ...line,
    kind: kindOf(type),
    category: type,
    providerId: source,
    chargeProviderId: charge,
    at: new Date(at),
  }));

const activitySchema = z.object({
  id: z.string(),
  movements: z.array(movementSchema),
  disputes: z.array(disputeSchema),
});

export function interpretActivity(chargeProviderId: string, { status, text }: HttpReply): Outcome {
  const body = parseJson(text);
  if (status !== 200) return interpretError('inspect', status, body);
  const { data: activity } = activitySchema.safeParse(body);
  if (!activity) return { kind: 'unknown', reason: 'unreadable_reply' };
  if (activity.id !== chargeProviderId) return { kind: 'unknown', reason: 'reply_about_another_operation' };
  return { kind: 'activity', movements: activity.movements, disputes: activity.disputes };
}

export function readPage<Item>(item: z.ZodType<Item>, result: HttpReply): Page<Item> {
  if (result.status !== 200) throw new Error(`The sandbox answered ${result.status} for its list`);
  const pageSchema = z.object({ data: z.array(item), next_cursor: z.string().min(1).nullable() });
  const { data: page } = pageSchema.safeParse(parseJson(result.text));
  if (!page) throw new Error('The sandbox sent a list that cannot be read');
  return { items: page.data, cursor: page.next_cursor };
}
