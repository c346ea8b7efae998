export const NEXT_STEPS = ['use_another_card', 'check_details', 'try_again', 'try_later', 'contact_merchant'] as const;

export type NextStep = (typeof NEXT_STEPS)[number];

/**
 * Every reason that an operation can fail for, with what to do about it. Lost, stolen and
 * suspected-fraud cards have no code of their own: to the payer they are `card_declined`.
 */
export const NEXT_STEP_AFTER = {
  card_declined: 'use_another_card',
  insufficient_funds: 'use_another_card',
  expired_card: 'use_another_card',
  card_not_supported: 'use_another_card',
  limit_exceeded: 'use_another_card',
  incorrect_cvc: 'check_details',
  incorrect_number: 'check_details',
  /** The provider does not know the token, or it was used or has lapsed. */
  invalid_source: 'check_details',
  authentication_failed: 'try_again',
  authentication_expired: 'try_again',
  processing_error: 'try_again',
  /** The request never reached Marra in time, and its attempt number is burned. */
  not_received: 'try_again',
  /** The provider never ran the request, and now never can. */
  not_completed: 'try_again',
  /** The customer chose another card. */
  abandoned: 'try_again',
  provider_unavailable: 'try_later',
  risk_unavailable: 'try_later',
  too_many_attempts: 'try_later',
  risk_blocked: 'contact_merchant',
  /** The provider refused the request itself, for example for the merchant's credentials. */
  provider_rejected: 'contact_merchant',
  /** A refund had left, and the customer's bank sent it back. */
  refund_returned: 'contact_merchant',
  /** The payment was canceled or expired first. */
  payment_closed: 'contact_merchant',
} as const satisfies Record<string, NextStep>;

export type FailureCode = keyof typeof NEXT_STEP_AFTER;

export const FAILURE_CODES = Object.keys(NEXT_STEP_AFTER) as [FailureCode, ...FailureCode[]];

/** The provider's verdicts on a card. An outage, a lapse or a block of ours is not one. */
export const DECLINES: readonly FailureCode[] = [
  'card_declined',
  'insufficient_funds',
  'expired_card',
  'card_not_supported',
  'limit_exceeded',
  'incorrect_cvc',
  'incorrect_number',
  'invalid_source',
  'authentication_failed',
];
