import type { CheckoutResource } from '@/lib/contract/resources';
import type { Locale } from '@/lib/domain/locale';
import { isFinal, isUnresolved } from '@/lib/domain/status';

export type Attempt = CheckoutResource['attempts'][number];

/** What the customer gave by pressing Pay. `source` is the provider's token for their card. */
export interface PaymentDetails {
  source: string;
  /** A card, unless it says otherwise. */
  method?: string;
  email?: string;
  locale: Locale;
}

/** Every send of an intent is exactly this. */
export interface AttemptRequest {
  key: string;
  body: PaymentDetails & { attempt: number; not_after: string };
}

/** One press of Pay, from before it is sent until its outcome is known. */
export interface Intent {
  attempt: number;
  /** By the server's clock. */
  startedAt: number;
  /** Null if only the number survived a reload. Such an intent cannot be resent, only withdrawn. */
  request: AttemptRequest | null;
  /** A send went unanswered, or was made by a page that is not this one. */
  inDoubt: boolean;
}

/** The server has given this number to someone, or burned it. Sending has nothing more to do. */
export function isRecorded(attempt: number, checkout: CheckoutResource): boolean {
  return isFinal(checkout.status) || checkout.attempts.some(({ number }) => number === attempt);
}

/** Nothing else ends an intent: no error, no lapse of time, and no poll that lacks the attempt. */
export function isSettled(attempt: number, checkout: CheckoutResource): boolean {
  return (
    isFinal(checkout.status) ||
    checkout.attempts.some(({ number, status }) => number === attempt && !isUnresolved(status))
  );
}
