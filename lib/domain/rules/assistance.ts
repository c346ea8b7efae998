import type { Action } from '../decision';
import type { Draft } from '../draft';
import { MAX_INQUIRIES } from '../limits';
import { pendingOperation } from '../payment';
import { addCase } from './cases';

/** A case that an operator opens. A payment has one open at a time, so a double click opens no second. */
export function openInquiry(draft: Draft, owner: string): void {
  const { payment } = draft;
  const inquiries = payment.cases.filter(({ kind }) => kind === 'inquiry');
  if (inquiries.some(({ resolvedAt }) => !resolvedAt)) return;
  if (inquiries.length >= MAX_INQUIRIES) return draft.refuse('too_many_operations');
  // Tied to an unknown outcome, it tells the customer's page that a person is looking.
  const operationId = pendingOperation(payment)?.id ?? null;
  addCase(draft, { kind: 'inquiry', subject: `${payment.id} ${inquiries.length + 1}`, operationId, detail: {}, owner });
}

/** A new event, and so a new mail. It is worded as it leaves, and dropped if it has gone stale by then. */
export function resendNotice(draft: Draft, { notice, operationId, amount }: Action & { type: 'resend_notice' }): void {
  draft.updatePayment({});
  draft.record('notice.resent', { notice }, { operationId });
  draft.notify(notice, { id: operationId ?? undefined, amount });
}

/** The event keeps its id, by which the merchant knows it for the same one. */
export function resendResult(draft: Draft, { event, eventType }: Action & { type: 'resend_result' }): void {
  draft.updatePayment({});
  draft.record('webhook.resent', { event, type: eventType });
}

/** An operator's request is bound to the version that they saw. Moving on leaves a stuck copy nothing to run on. */
export function withdrawRequest(draft: Draft): void {
  draft.updatePayment({});
  draft.refuse('request_out_of_date');
}
