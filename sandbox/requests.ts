import { z } from 'zod';

const MAX_AMOUNT = 999_999_999_999;
const MAX_URL_LENGTH = 2_048;

export const amount = z.int().min(1).max(MAX_AMOUNT);
export const name = z.string().regex(/^[ -~]{1,255}$/);
const url = z.url({ protocol: /^https?$/ }).max(MAX_URL_LENGTH);
export const currency = z.string().regex(/^[A-Z]{3}$/);

/** Names an operation. The reference is only a label, by which faults and movements are found. */
export const addressSchema = z.strictObject({ key: name, reference: name });

export const keyHeaderSchema = z.object({ 'idempotency-key': name });

export const chargeSchema = z.strictObject({
  reference: name,
  amount,
  currency,
  source: z.string(),
  capture: z.enum(['automatic', 'manual']).default('automatic'),
  return_url: url,
  external_id: name.optional(),
});

export const voidSchema = z.strictObject({ reference: name, charge: name });

/** Without an amount, all that is left is captured or refunded. */
export const captureOrRefundSchema = voidSchema.extend({ amount: amount.optional() });

export const endpointSchema = z.strictObject({ url, secret: name });

const instant = z.iso.datetime({ precision: 3 });

/** From `from` up to, and without, `to`. */
export const pageSchema = z.strictObject({
  from: instant,
  to: instant,
  cursor: z
    .string()
    .regex(/^\d{1,15}$/)
    .transform(Number)
    .optional(),
});

export type PageRequest = z.infer<typeof pageSchema>;

export type ChargeParameters = z.infer<typeof chargeSchema>;

export type FollowUpParameters = z.infer<typeof captureOrRefundSchema>;
