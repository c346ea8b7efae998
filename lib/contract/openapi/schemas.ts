import { z } from 'zod';
import { erasureRequest, erasureResource } from '@/lib/contract/erasure';
import { eventResource, noticeResource } from '@/lib/contract/events';
import { PROBLEMS, type Problem, type ProblemCode } from '@/lib/contract/problems';
import * as requests from '@/lib/contract/requests';
import * as resources from '@/lib/contract/resources';
import { riskHookRequest } from '@/lib/contract/risk-hook';
import * as endpoints from '@/lib/contract/webhook-endpoints';

const problem = z.strictObject({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.enum(Object.keys(PROBLEMS) as ProblemCode[]),
  retry: z.enum(['same_key', 'after_fix', 'never']),
  request_id: z.string(),
  detail: z.string().optional(),
  errors: z.array(z.strictObject({ field: z.string(), message: z.string() })).optional(),
  failure: resources.failureResource.optional(),
  payment: resources.paymentResource.optional(),
  refund: resources.refundResource.optional(),
}) satisfies z.ZodType<Problem>;

function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ data: z.ZodArray<Item>; next_cursor: z.ZodNullable<z.ZodString> }> {
  return z.strictObject({ data: z.array(item), next_cursor: z.string().nullable() });
}

/** By their public names. */
export const REQUESTS = {
  PaymentRequest: requests.createPaymentRequest,
  RefundRequest: requests.refundRequest,
  CaptureRequest: requests.amountRequest,
  EndpointRequest: endpoints.createEndpointRequest,
  EndpointChanges: endpoints.updateEndpointRequest,
  RiskHookRequest: riskHookRequest,
  ErasureRequest: erasureRequest,
  AttemptRequest: requests.attemptRequest,
  ResultEmailRequest: requests.resultEmailRequest,
};

export const RESOURCES = {
  Payment: resources.paymentResource,
  Item: resources.itemResource,
  Attempt: resources.attemptResource,
  Refund: resources.refundResource,
  Dispute: resources.disputeResource,
  Failure: resources.failureResource,
  Problem: problem,
  PaymentPage: pageOf(resources.paymentResource),
  TimelineEvent: resources.timelineEventResource,
  TimelinePage: pageOf(resources.timelineEventResource),
  Event: eventResource,
  Notice: noticeResource,
  TestEvent: endpoints.testEvent,
  EventPage: z.strictObject({ data: z.array(eventResource), next_cursor: z.string(), has_more: z.boolean() }),
  Endpoint: endpoints.endpointResource,
  EndpointWithSecret: endpoints.endpointWithSecretResource,
  EndpointPage: pageOf(endpoints.endpointResource),
  RiskHook: z.strictObject({ url: z.url().nullable() }),
  RiskHookWithSecret: z.strictObject({ url: z.url(), secret: z.string() }),
  Erasure: erasureResource,
  Checkout: resources.checkoutResource,
  CheckoutAction: resources.actionResource,
  CheckoutProblem: problem.extend({ payment: resources.checkoutResource.optional() }),
  Health: z.strictObject({ status: z.literal('ready') }),
  Receipt: z.strictObject({ received: z.literal(true) }),
};

type Schemas = typeof REQUESTS & typeof RESOURCES;

export type Shapes = { [Name in keyof Schemas]: z.output<Schemas[Name]> };
