import type { FailureResource, RefundResource } from './resources';

/** What a caller does about a problem: resend as it is, correct the request, or stop. */
export type Retry = 'same_key' | 'after_fix' | 'never';

export const PROBLEMS = {
  malformed_body: { status: 400, retry: 'after_fix', title: 'The body is not valid JSON' },
  invalid_request: { status: 400, retry: 'after_fix', title: 'The request is not valid' },
  idempotency_key_required: { status: 400, retry: 'after_fix', title: 'The Idempotency-Key header is missing' },
  idempotency_key_invalid: { status: 400, retry: 'after_fix', title: 'The Idempotency-Key header is malformed' },
  unauthorized: { status: 401, retry: 'after_fix', title: 'The API key is missing or not valid' },
  webhook_not_authentic: { status: 401, retry: 'after_fix', title: 'The webhook could not be verified' },
  payment_declined: { status: 402, retry: 'never', title: 'The charge failed, and no money was taken' },
  charge_not_sent: { status: 402, retry: 'never', title: 'The provider was not reached. Pay again with a new key' },
  capture_failed: { status: 402, retry: 'never', title: 'The provider refused the capture' },
  cancel_failed: { status: 402, retry: 'never', title: 'The provider refused to release the hold' },
  refund_failed: { status: 402, retry: 'never', title: 'The refund failed' },
  not_found: { status: 404, retry: 'after_fix', title: 'There is nothing with that id' },
  request_incomplete: { status: 408, retry: 'same_key', title: 'The body did not arrive whole' },
  order_already_has_payment: { status: 409, retry: 'never', title: 'The order has a live or paid payment' },
  attempt_not_available: { status: 409, retry: 'never', title: 'That attempt number is not this key’s to take' },
  attempt_expired: { status: 409, retry: 'never', title: 'The attempt arrived after its not_after, and never ran' },
  attempt_not_closable: { status: 409, retry: 'never', title: 'The attempt cannot be closed' },
  email_already_given: { status: 409, retry: 'never', title: 'The payment already has an email address' },
  no_result_awaited: { status: 409, retry: 'never', title: 'No attempt is under way, or has just ended' },
  payment_not_capturable: { status: 409, retry: 'never', title: 'The payment has no hold to capture' },
  payment_not_cancelable: { status: 409, retry: 'never', title: 'The payment cannot be canceled' },
  payment_not_refundable: { status: 409, retry: 'never', title: 'The payment has taken no money to refund' },
  refund_in_progress: { status: 409, retry: 'never', title: 'An earlier refund has to be resolved first' },
  already_refunded: { status: 409, retry: 'never', title: 'The provider allows one refund, and it has been made' },
  too_many_operations: { status: 409, retry: 'never', title: 'The payment has reached its limit of operations' },
  outcome_still_unknown: { status: 409, retry: 'never', title: 'A case stays open while its outcome is unknown' },
  request_out_of_date: { status: 409, retry: 'never', title: 'The payment has moved on since the operator saw it' },
  too_many_endpoints: { status: 409, retry: 'after_fix', title: 'The merchant has reached its limit of endpoints' },
  body_too_large: { status: 413, retry: 'after_fix', title: 'The body is too large' },
  unsupported_media_type: { status: 415, retry: 'after_fix', title: 'The body must be application/json' },
  idempotency_key_conflict: { status: 422, retry: 'after_fix', title: 'The key was used for a different request' },
  not_supported_by_provider: { status: 422, retry: 'after_fix', title: 'The provider cannot take this payment' },
  amount_too_large: { status: 422, retry: 'never', title: 'The amount is more than is available' },
  amount_not_supported: { status: 422, retry: 'never', title: 'The provider cannot move that amount' },
  refund_must_be_final: { status: 422, retry: 'never', title: 'A partial refund would be the only one' },
  rate_limited: { status: 429, retry: 'same_key', title: 'Too many requests. This one was not acted on' },
  internal_error: { status: 500, retry: 'same_key', title: 'The request may or may not have been recorded' },
  overloaded: { status: 503, retry: 'same_key', title: 'Marra is too busy. This request was not acted on' },
  paused: { status: 503, retry: 'same_key', title: 'Marra is paused while it recovers from a backup' },
  provider_unavailable: { status: 503, retry: 'same_key', title: 'The provider is not answering' },
  risk_unavailable: { status: 503, retry: 'same_key', title: 'The risk check is not answering' },
  temporarily_unavailable: { status: 503, retry: 'same_key', title: 'The request may or may not have been recorded' },
} as const satisfies Record<string, { status: number; retry: Retry; title: string }>;

export type ProblemCode = keyof typeof PROBLEMS;

export interface FieldError {
  /** A path such as `items.0.quantity`. */
  field: string;
  message: string;
}

/** An RFC 9457 problem. `Payment` is the merchant's or the customer's view, by who asked. */
export interface Problem<Payment = unknown> {
  type: string;
  title: string;
  status: number;
  code: ProblemCode;
  retry: Retry;
  request_id: string;
  detail?: string;
  errors?: FieldError[];
  /** Why the operation that this request began has failed. */
  failure?: FailureResource;
  payment?: Payment;
  refund?: RefundResource;
}
