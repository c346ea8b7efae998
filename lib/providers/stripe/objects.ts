import { z } from 'zod';
import type { ChargeHints } from '@/lib/providers/port';

// Stripe's objects, as far as we read them. Statuses are strings, since Stripe may add to them.

export const id = z.string().regex(/^[\w-]{1,255}$/);
const currency = z.string().length(3).toUpperCase();
const time = z.int().transform((seconds) => new Date(seconds * 1_000));

/** What we write on Stripe's objects. A charge inherits its PaymentIntent's. */
export const metadataSchema = z.object({
  marra_operation: id.optional().catch(undefined),
  marra_reference: id.optional().catch(undefined),
  /** Why the attempt failed, kept here because a cancel erases Stripe's own record of it. */
  marra_failure: z.string().optional(),
});

export type Metadata = z.infer<typeof metadataSchema>;

export const entrySchema = z.object({
  object: z.literal('balance_transaction'),
  id,
  amount: z.int(),
  fee: z.int(),
  fee_details: z.array(z.object({ type: z.string(), amount: z.int() })),
  currency,
  reporting_category: z.string(),
  created: time,
});

/** Null where it is missing, or was not asked to be expanded. */
const linkedEntry = z.union([entrySchema, id.nullish().transform(() => null)]);

export const chargeSchema = z.object({
  object: z.literal('charge'),
  id,
  status: z.string(),
  amount_captured: z.int(),
  currency,
  created: time,
  payment_intent: id.nullable(),
  metadata: metadataSchema,
  balance_transaction: linkedEntry,
  payment_method_details: z
    .object({
      card: z
        .object({
          brand: z.string().nullable(),
          last4: z.string().length(4).nullable(),
          authorization_code: z.string().nullish(),
        })
        .optional(),
    })
    .nullable(),
});

export const intentSchema = z.object({
  object: z.literal('payment_intent'),
  id,
  status: z.string(),
  amount: z.int(),
  amount_received: z.int(),
  currency,
  livemode: z.boolean(),
  metadata: metadataSchema,
  client_secret: z.string().nullish(),
  last_payment_error: z.object({ code: z.string().nullish(), decline_code: z.string().nullish() }).nullish(),
  latest_charge: chargeSchema.nullish(),
});

export const refundSchema = z.object({
  object: z.literal('refund'),
  id,
  status: z.string().nullable(),
  amount: z.int(),
  currency,
  created: time,
  charge: id.nullable(),
  payment_intent: id.nullable(),
  metadata: metadataSchema.nullable(),
  balance_transaction: linkedEntry,
  failure_balance_transaction: z.union([entrySchema, id]).nullish(),
});

export const disputeSchema = z.object({
  object: z.literal('dispute'),
  id,
  status: z.string(),
  amount: z.int(),
  currency,
  charge: id,
  payment_intent: id.nullable(),
  balance_transactions: z.array(entrySchema),
});

export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<{ data: Item[]; has_more: boolean }> {
  return z.object({ object: z.literal('list'), data: z.array(item), has_more: z.boolean() });
}

export type Entry = z.infer<typeof entrySchema>;
export type Charge = z.infer<typeof chargeSchema>;
export type Intent = z.infer<typeof intentSchema>;
export type Refund = z.infer<typeof refundSchema>;
export type StripeDispute = z.infer<typeof disputeSchema>;

/** Our charges go by their PaymentIntent. Another system's may have none, and then goes by Stripe's charge. */
export function hintsOf(object: Charge | Refund | StripeDispute): ChargeHints {
  if (object.object === 'charge') return namesOf(object.payment_intent ?? object.id, object.metadata);
  return { chargeProviderId: object.payment_intent ?? object.charge ?? object.id };
}

export function namesOf(chargeProviderId: string, metadata: Metadata): ChargeHints {
  return { chargeProviderId, reference: metadata.marra_reference, operationId: metadata.marra_operation };
}
