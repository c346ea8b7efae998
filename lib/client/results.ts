import type { Failure, Payment, Problem, Refund } from './shapes';

/** Why there is no answer to go by. */
export type Doubt =
  /** Marra has recorded the request, and does not know its outcome yet. */
  | 'pending'
  /** The connection failed or timed out, or something other than Marra answered. */
  | 'no_reply'
  /** Marra answered 429 or 5xx. */
  | 'unavailable'
  /** Marra turned this send back, as `problem` says, but an earlier one may have been acted on. */
  | 'rejected'
  | 'aborted';

/** Money may or may not have moved. Tell nobody that it failed, and do not start again under another key. */
export interface Unknown<Resource> {
  outcome: 'unknown';
  /** Make the same call with `{ resume: key }`. */
  key: string;
  reason: Doubt;
  /** What Marra last showed, if it showed anything. */
  latest: Resource | null;
  problem: Problem | null;
}

/** This request has moved nothing, and never will. That says nothing of other requests about the same payment. */
export interface Refused {
  outcome: 'refused';
  key: string;
  problem: Problem;
}

/** It was recorded, and has certainly not moved the money. */
export interface Failed {
  outcome: 'failed';
  key: string;
  payment: Payment;
  /** Null where nothing was declined, as for a payment that expired untried. */
  failure: Failure | null;
}

/** One case for each name, so that a `switch` narrows to it. */
export type Known<Outcome extends string> = Outcome extends string
  ? { outcome: Outcome; key: string; payment: Payment }
  : never;

/**
 * - `paid`: fulfil the order.
 * - `authorized`: the money is held, for `capture`.
 * - `needs_customer`: send them to `checkout_url`, to pay or to pass 3-D Secure.
 * - `duplicate`: the order already has this live or paid payment, under another key. Go by its `status`.
 */
export type PaymentResult =
  Known<'paid' | 'authorized' | 'needs_customer' | 'duplicate'> | Failed | Refused | Unknown<Payment>;

export type CaptureResult = Known<'captured'> | Failed | Refused | Unknown<Payment>;

export type CancelResult = Known<'canceled'> | Failed | Refused | Unknown<Payment>;

export type RefundResult = { outcome: 'refunded'; key: string; refund: Refund } | Failed | Refused | Unknown<Refund>;

/** Thrown by calls that move no money. It says nothing about any payment. */
export class MarraError extends Error {
  override readonly name: string = 'MarraError';
  /** Null if Marra's answer did not arrive. */
  readonly problem: Problem | null;

  constructor(problem: Problem | null, cause?: unknown) {
    super(problem ? `${problem.code}: ${problem.detail ?? problem.title}` : 'No answer came from Marra', { cause });
    this.problem = problem;
  }
}
