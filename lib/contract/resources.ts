import { z } from 'zod';
import { FAILURE_CODES, NEXT_STEPS } from '@/lib/domain/failure';
import { LOCALES } from '@/lib/domain/locale';
import { CURRENCIES } from '@/lib/domain/money';
import { OPERATION_STATUSES, PAYMENT_STATUSES } from '@/lib/domain/status';

const time = z.iso.datetime();

export const failureResource = z.strictObject({
  code: z.enum(FAILURE_CODES),
  next_step: z.enum(NEXT_STEPS),
  /** The bank may show a debit for a while, although no money was taken. */
  hold_possible: z.boolean(),
});

export const itemResource = z.strictObject({ name: z.string(), quantity: z.int(), unit_amount: z.int() });

export const attemptResource = z.strictObject({
  id: z.string(),
  number: z.int(),
  status: z.enum(OPERATION_STATUSES),
  method: z.string().nullable(),
  brand: z.string().nullable(),
  last4: z.string().nullable(),
  bank_reference: z.string().nullable(),
  failure: failureResource.nullable(),
  /** Money that the attempt took or held after it had failed. Marra gives it back, and it is `owed` if that failed. */
  late_money: z.strictObject({ amount: z.int(), returned: z.boolean(), owed: z.boolean() }).nullable(),
  created_at: time,
  resolved_at: time.nullable(),
});

export const refundResource = z.strictObject({
  id: z.string(),
  payment_id: z.string(),
  status: z.enum(['processing', 'verifying', 'succeeded', 'failed']),
  amount: z.int(),
  currency: z.enum(CURRENCIES),
  failure: failureResource.nullable(),
  created_at: time,
});

export const disputeResource = z.strictObject({
  /** The provider's. */
  id: z.string(),
  status: z.enum(['open', 'won', 'lost']),
  amount: z.int(),
});

const sharedFields = {
  reference: z.string(),
  status: z.enum(PAYMENT_STATUSES),
  version: z.int(),
  amount: z.int(),
  currency: z.enum(CURRENCIES),
  amount_captured: z.int(),
  amount_refunded: z.int(),
  /** Taken back by the provider on its own. */
  amount_reversed: z.int(),
  /** The outcome is overdue, and a person has been asked to look. */
  under_review: z.boolean(),
  /** Why the last attempt failed. Null while another is live or paid. */
  failure: failureResource.nullable(),
  expires_at: time,
};

export const paymentResource = z.strictObject({
  id: z.string(),
  ...sharedFields,
  capture: z.enum(['automatic', 'manual']),
  /** The one that it began on, and stays with. */
  provider: z.string(),
  /** The provider allows one refund of it, so a partial one needs `final`. */
  single_refund: z.boolean(),
  checkout_url: z.url(),
  order_id: z.string().nullable(),
  description: z.string().nullable(),
  items: z.array(itemResource),
  customer: z.strictObject({ email: z.string().nullable(), phone: z.string().nullable() }),
  return_url: z.url().nullable(),
  cancel_url: z.url().nullable(),
  locale: z.enum(LOCALES).nullable(),
  metadata: z.record(z.string(), z.string()),
  attempts: z.array(attemptResource),
  refunds: z.array(refundResource),
  /** Withheld for disputes that are open or lost. */
  amount_disputed: z.int(),
  disputes: z.array(disputeResource),
  created_at: time,
  /** When the customer's personal data was erased. */
  erased_at: time.nullable(),
  updated_at: time,
});

/** The payment as its customer may see it. Every reply to the browser carries one. */
export const checkoutResource = z.strictObject({
  ...sharedFields,
  /** The number that a new intent takes. One may be made only while the status is `open`. */
  next_attempt: z.int(),
  attempts: z.array(
    attemptResource.extend({
      /** When the 3-D Secure step lapses. */
      action_deadline: time.nullable(),
      can_abandon: z.boolean(),
    }),
  ),
  /** Without those that the provider refused, which the customer was never told of. */
  refunds: z.array(refundResource.pick({ id: true, status: true, amount: true, created_at: true })),
  /** Results are emailed. The address itself is never shown. */
  has_email: z.boolean(),
  server_time: time,
});

export const actionResource = z.strictObject({
  /** Null if the attempt no longer waits for the customer, or the provider did not answer. */
  action: z
    .discriminatedUnion('type', [
      z.strictObject({ type: z.literal('redirect'), url: z.url() }),
      z.strictObject({ type: z.literal('script'), secret: z.string() }),
    ])
    .nullable(),
  payment: checkoutResource,
});

export const timelineEventResource = z.strictObject({
  id: z.string(),
  type: z.string(),
  at: time,
  actor: z.string(),
  request_id: z.string().nullable(),
  idempotency_key: z.string().nullable(),
  operation_id: z.string().nullable(),
  provider_id: z.string().nullable(),
  ledger_id: z.string().nullable(),
  detail: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
});

export type FailureResource = z.infer<typeof failureResource>;
export type AttemptResource = z.infer<typeof attemptResource>;
export type RefundResource = z.infer<typeof refundResource>;
export type PaymentResource = z.infer<typeof paymentResource>;
export type CheckoutResource = z.infer<typeof checkoutResource>;
export type ActionResource = z.infer<typeof actionResource>;
export type TimelineEventResource = z.infer<typeof timelineEventResource>;

export interface Page<Item> {
  data: Item[];
  next_cursor: string | null;
}
