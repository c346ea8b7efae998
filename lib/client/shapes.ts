// The build replaces this import with plain types made from the OpenAPI document, so a merchant's compiler needs no zod.
import type { Shapes } from '@/lib/contract/openapi/schemas';

type Shape<Name extends keyof Shapes> = Shapes[Name];

// Interfaces, so that a compiler's messages give their names and not all their fields.
export interface Payment extends Shape<'Payment'> {}
export interface Refund extends Shape<'Refund'> {}
export interface Failure extends Shape<'Failure'> {}
export interface Problem extends Shape<'Problem'> {}
export interface TimelineEvent extends Shape<'TimelineEvent'> {}
export interface PaymentEvent extends Shape<'Event'> {}
export interface TestEvent extends Omit<Shape<'TestEvent'>, 'data'> {
  /** Empty. Typed as a record it would let `event.data.payment` compile. */
  data: object;
}
export interface EventPage extends Shape<'EventPage'> {}
export interface Endpoint extends Shape<'Endpoint'> {}
export interface EndpointWithSecret extends Shape<'EndpointWithSecret'> {}
export interface RiskHook extends Shape<'RiskHook'> {}
export interface RiskHookWithSecret extends Shape<'RiskHookWithSecret'> {}
export interface Erasure extends Shape<'Erasure'> {}

export interface PaymentRequest extends Shape<'PaymentRequest'> {}
export interface RefundRequest extends Shape<'RefundRequest'> {}
export interface CaptureRequest extends Shape<'CaptureRequest'> {}
export interface EndpointRequest extends Shape<'EndpointRequest'> {}
export interface EndpointChanges extends Shape<'EndpointChanges'> {}
export interface RiskHookRequest extends Shape<'RiskHookRequest'> {}
export interface ErasureRequest extends Shape<'ErasureRequest'> {}

export interface Page<Item> {
  data: Item[];
  next_cursor: string | null;
}

export type PageQuery = { cursor?: string | undefined; limit?: number | undefined };

export type PaymentQuery = PageQuery & {
  order_id?: string | undefined;
  idempotency_key?: string | undefined;
  status?: Payment['status'] | undefined;
};
