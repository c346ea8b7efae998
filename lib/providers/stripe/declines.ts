import { FAILURE_CODES, type FailureCode } from '@/lib/domain/failure';
import type { Intent } from './objects';

/** The reasons that a payer may be told. Any other, a lost or stolen card among them, is `card_declined`. */
const SAFE_TO_SHOW = new Map<string, FailureCode>([
  ['insufficient_funds', 'insufficient_funds'],
  ['expired_card', 'expired_card'],
  ['incorrect_cvc', 'incorrect_cvc'],
  ['incorrect_number', 'incorrect_number'],
  ['card_not_supported', 'card_not_supported'],
  ['currency_not_supported', 'card_not_supported'],
  ['card_velocity_exceeded', 'limit_exceeded'],
  ['authentication_required', 'authentication_failed'],
  ['payment_intent_authentication_failure', 'authentication_failed'],
  ['processing_error', 'processing_error'],
  // The same card and amount were just charged, perhaps by another system, so this must not invite another try.
  ['duplicate_transaction', 'provider_rejected'],
]);

export function failureOf(code?: string | null, declineCode?: string | null): FailureCode {
  return SAFE_TO_SHOW.get(declineCode || code || '') ?? 'card_declined';
}

/** Why a PaymentIntent's try failed, by Stripe's record or, once that is erased, by our note. */
export function recordedFailure({ last_payment_error: error, metadata }: Intent): FailureCode | undefined {
  if (error) return failureOf(error.code, error.decline_code);
  return FAILURE_CODES.find((code) => code === metadata.marra_failure);
}
