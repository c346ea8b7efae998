import type { Action } from '../decision';
import type { Draft } from '../draft';
import { RESULT_EMAIL_WINDOW_MS } from '../limits';
import { type Operation, operationsOf } from '../payment';
import { after } from '../schedule';
import { isFinal } from '../status';
import { wishToEnd } from './ending';

/** Only while nothing can take money, so whoever leaves this way knows that they have not paid, and never will. */
export function leave(draft: Draft): void {
  const { status, cancelUrl } = draft.payment;
  if (status === 'canceled' || status === 'expired') return;
  if (status !== 'open' || !cancelUrl) return draft.refuse('payment_not_cancelable');
  wishToEnd(draft, 'canceled');
}

/**
 * A payment takes one address this way, and only for an attempt that reached the provider. The limits against
 * card testing therefore also bound the mail that anyone can have sent to strangers.
 */
export function emailResult(draft: Draft, { email, locale }: Action & { type: 'email_result' }): void {
  const { payment, now } = draft;
  // The same address is refused like any other, or the reply would confirm a guess at it.
  if (payment.customerEmail) return draft.refuse('email_already_given');
  const attempt = operationsOf(payment, 'charge').at(-1);
  if (payment.erasedAt || !attempt?.sends || now > after(attempt.resolvedAt ?? now, RESULT_EMAIL_WINDOW_MS)) {
    return draft.refuse('no_result_awaited');
  }
  draft.updatePayment({ customerEmail: email, isEmailTyped: true, locale: locale ?? payment.locale });
  draft.record('notice.requested', {});
  repeatResult(draft, attempt);
}

/** A result that came while they typed had no address to go to. One that is still to come will have. */
function repeatResult(draft: Draft, attempt: Operation): void {
  const { status, amount, amountCaptured } = draft.payment;
  if (status === 'succeeded') draft.notify('receipt', { amount: amountCaptured });
  else if (status === 'authorized') draft.notify('authorized', attempt);
  else if (status === 'open') draft.notify('attempt_failed', attempt);
  else if (isFinal(status)) draft.notify('ended', { amount });
}
