import { z } from 'zod';
import { ANNOUNCEMENT_TYPES, type Announcement, NOTICE_KINDS } from '@/lib/domain/announcement';
import { LOCALES } from '@/lib/domain/locale';
import { chargeOf, operationById, type Payment } from '@/lib/domain/payment';
import { presentAttempt, presentFailure, presentPayment, presentRefund } from './present';
import { attemptResource, disputeResource, failureResource, paymentResource, refundResource } from './resources';

/** Not strict: parsing a whole payment with it keeps these fields, none of which is the customer's or a secret. */
const eventPayment = z.object(
  paymentResource.pick({
    id: true,
    reference: true,
    order_id: true,
    metadata: true,
    status: true,
    version: true,
    amount: true,
    currency: true,
    amount_captured: true,
    amount_refunded: true,
    amount_reversed: true,
    amount_disputed: true,
    failure: true,
  }).shape,
);

/** What is stored of an event: all as of the change that it tells of. */
const eventSnapshot = z.strictObject({
  payment: eventPayment,
  /** The amount that the event is about, which need not be the payment's. */
  amount: z.int(),
  /** The attempt that it is about, or that its capture, cancel or refund acted on. */
  attempt: attemptResource.nullable(),
  refund: refundResource.nullable(),
  dispute: disputeResource.nullable(),
  /** Why the attempt, capture, cancel or refund failed. */
  failure: failureResource.nullable(),
});

export const noticeResource = z.strictObject({
  kind: z.enum(NOTICE_KINDS),
  locale: z.enum(LOCALES),
  customer: paymentResource.shape.customer,
  /** Both are null once the payment has moved on so far that the notice would mislead. */
  subject: z.string().nullable(),
  text: z.string().nullable(),
});

/** The body of a webhook, and an item of the event list. */
export const eventResource = z.strictObject({
  id: z.string(),
  type: z.enum(ANNOUNCEMENT_TYPES),
  timestamp: z.iso.datetime(),
  data: eventSnapshot.extend({
    /** For `customer.notice` alone. */
    notice: noticeResource.nullable(),
  }),
});

export type EventSnapshot = z.infer<typeof eventSnapshot>;
export type NoticeResource = z.infer<typeof noticeResource>;
export type EventResource = z.infer<typeof eventResource>;

export function presentSnapshot(payment: Payment, { operationId, disputeId, amount }: Announcement): EventSnapshot {
  const whole = presentPayment(payment, '');
  const operation = operationId ? operationById(payment, operationId) : null;
  return {
    payment: eventPayment.parse(whole),
    amount,
    attempt: operation && presentAttempt(payment, chargeOf(payment, operation)),
    refund: operation?.kind === 'refund' ? presentRefund(payment, operation) : null,
    dispute: whole.disputes.find(({ id }) => id === disputeId) ?? null,
    failure: operation && presentFailure(operation),
  };
}
