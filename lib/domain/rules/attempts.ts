import type { Attempt, ChargeIntent } from '../decision';
import type { Draft } from '../draft';
import { MAX_ATTEMPTS } from '../limits';
import { attemptNumbered, emailAfterAttempt, isClosable, nextAttempt } from '../payment';
import { closeAt } from '../schedule';
import { isFinal, isUnresolved } from '../status';
import { lapse } from './ending';
import { fail } from './failure';
import { close, start } from './steps';

export function createPayment(draft: Draft, charge: ChargeIntent | null): void {
  const { amount, currency } = draft.payment;
  draft.updatePayment({});
  draft.record('payment.created', { amount, currency });
  if (charge) beginCharge(draft, charge);
}

/** Each attempt number goes to one key, which is why no second tab or late request can charge again. */
export function beginAttempt(draft: Draft, attempt: Attempt): void {
  const { payment } = draft;
  // The worker may not have come round to an expiry yet.
  lapse(draft);
  if (payment.status !== 'open' || payment.closeAs || attempt.number !== nextAttempt(payment)) {
    return draft.refuse('attempt_not_available');
  }
  if (attempt.notAfter && draft.now > attempt.notAfter) {
    burnNextAttempt(draft);
    return draft.refuse('attempt_expired');
  }
  draft.updatePayment({
    ...emailAfterAttempt(payment, attempt.email),
    locale: attempt.locale ?? payment.locale,
  });
  beginCharge(draft, attempt.charge);
}

/** Afterwards the number either has an attempt to follow, or can never have one that runs. */
export function withdrawAttempt(draft: Draft, number: number): void {
  const { payment } = draft;
  const next = nextAttempt(payment);
  const acceptsNoMore = isFinal(payment.status) || payment.flow === 'direct' || next > MAX_ATTEMPTS;
  if (number > next) return draft.refuse('attempt_not_available');
  if (number === next && !acceptsNoMore) burnNextAttempt(draft);
}

export function abandonAttempt(draft: Draft, number: number): void {
  const attempt = attemptNumbered(draft.payment, number);
  if (!attempt) return draft.refuse('attempt_not_available');
  if (!isUnresolved(attempt.status)) return;
  if (!isClosable(attempt, draft.provider.traits)) return draft.refuse('attempt_not_closable');
  close(draft, attempt, 'abandoned');
}

/** Committed before the customer gets their 3-D Secure step: for some providers, closing means withholding it. */
export function releaseAction(draft: Draft, number: number): void {
  const attempt = attemptNumbered(draft.payment, number);
  if (attempt?.status !== 'requires_action' || draft.now >= closeAt(attempt)) {
    return draft.refuse('attempt_not_available');
  }
  if (attempt.actionReleased) return;
  draft.update(attempt, { actionReleased: true });
  draft.recordOn(attempt, 'operation.action_released', {});
}

function beginCharge(draft: Draft, { source, method, addressHash, blocked, returnBase }: ChargeIntent): void {
  const charge = draft.addOperation('charge', draft.payment.amount);
  draft.update(charge, { source, method, addressHash, returnUrl: returnBase + charge.id });
  if (blocked) fail(draft, charge, blocked);
  else start(draft, charge);
}

function burnNextAttempt(draft: Draft): void {
  fail(draft, draft.addOperation('charge', draft.payment.amount), 'not_received');
}
