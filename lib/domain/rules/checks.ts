import type { Draft } from '../draft';
import type { FailureCode } from '../failure';
import { CHARGE_WINDOW_MS, MAX_SENDS } from '../limits';
import { isLate, isSendInFlight, type Operation, refundableAmount } from '../payment';
import { after, closeAt, resendAt } from '../schedule';
import { openCaseIfOverdue } from './cases';
import { fail } from './failure';
import { beginSend, close } from './steps';

/** Picks an operation up wherever it was left, which is all the recovery that a crash needs. */
export function check(draft: Draft, operation: Operation): void {
  openCaseIfOverdue(draft, operation);
  if (operation.sends === 0) return sendQueued(draft, operation);

  const closing = reasonToClose(draft, operation);
  if (closing) close(draft, operation, closing);
  else draft.call(operation, 'lookup');
}

/** The provider has no record yet, which proves nothing: resend while we may, and then close. */
export function pursueAbsent(draft: Draft, operation: Operation): void {
  if (operation.sends === 0) return sendQueued(draft, operation);
  const closing = reasonToClose(draft, operation);
  if (closing) return close(draft, operation, closing);
  if (isSendInFlight(operation, draft.now)) return draft.wait(operation);

  if (mayResend(draft, operation)) {
    return draft.now >= resendAt(operation) ? resend(draft, operation) : draft.wait(operation);
  }
  // Only a charge can be closed. Anything else stays unknown until the provider, or a person, knows.
  if (operation.kind === 'charge') close(draft, operation, 'not_completed');
  else draft.wait(operation);
}

function sendQueued(draft: Draft, operation: Operation): void {
  const { payment } = draft;
  // While it waited, a dispute or a refund at the provider may have repaid the customer already.
  const isOvertaken = operation.kind === 'refund' && !isLate(payment, operation) && refundableAmount(payment) < 0;
  if (isOvertaken) fail(draft, operation, 'not_completed');
  else resend(draft, operation);
}

function reasonToClose(draft: Draft, operation: Operation): FailureCode | null {
  if (operation.closing) return operation.closing;
  if (operation.kind !== 'charge' || draft.now < closeAt(operation)) return null;
  return operation.actionDeadline ? 'authentication_expired' : 'not_completed';
}

function mayResend(draft: Draft, operation: Operation): boolean {
  const { resendable, keyLifetimeMs, deadlineMs } = draft.provider.traits;
  // The key has to be remembered until this send has landed, or it would run as a new request.
  const isKeyRemembered = after(draft.now, deadlineMs) < after(operation.createdAt, keyLifetimeMs);
  return (
    resendable.includes(operation.kind) &&
    isKeyRemembered &&
    operation.sendState !== 'rejected' &&
    operation.sends < MAX_SENDS[operation.kind] &&
    (operation.kind !== 'charge' || draft.now < after(operation.createdAt, CHARGE_WINDOW_MS))
  );
}

function resend(draft: Draft, operation: Operation): void {
  if (!draft.provider.isAvailable) return draft.wait(operation);
  beginSend(draft, operation);
  if (operation.sends === 1) draft.recordOn(operation, 'operation.sent', {});
  else draft.recordOn(operation, 'operation.resent', { send: operation.sends });
}
