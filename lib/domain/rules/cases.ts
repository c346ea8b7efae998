import { type Adjustment, adjustmentTransfer, isTooEarlyToAdjust } from '../adjustment';
import type { Case, CaseKind } from '../case';
import type { Action } from '../decision';
import type { Draft } from '../draft';
import { casesOfDoubt } from '../hand-decision';
import { OVERDUE_MS, PENDING_REFUND_OVERDUE_MS } from '../limits';
import type { Operation } from '../payment';
import { after } from '../schedule';
import { isUnresolved } from '../status';

export function addCase(
  draft: Draft,
  opened: Pick<Case, 'kind' | 'subject' | 'operationId' | 'detail' | 'owner'>,
): void {
  const { id: paymentId, merchantId } = draft.payment;
  const { kind, operationId } = opened;
  const id = draft.newId('case');
  const unresolved = { resolvedAt: null, resolvedBy: null, resolution: null };
  draft.saveCase({ ...opened, ...unresolved, id, merchantId, paymentId, openedAt: draft.now });
  draft.record('case.opened', { case: id, kind }, { operationId });
}

/** Does nothing if the subject has had a case of this kind, open or not. */
export function openCase(draft: Draft, kind: CaseKind, operation: Operation, detail: Case['detail'], about = ''): void {
  const subject = `${operation.id} ${about}`.trim();
  if (draft.payment.cases.some((known) => known.kind === kind && known.subject === subject)) return;
  addCase(draft, { kind, subject, operationId: operation.id, detail, owner: draft.caseOwner });
}

export function openCaseIfOverdue(draft: Draft, operation: Operation): void {
  const { kind, amount, providerId, lastOutcome, createdAt } = operation;
  // An unresolved refund has the provider's id only if the provider has called it pending.
  const patienceMs = kind === 'refund' && providerId ? PENDING_REFUND_OVERDUE_MS : OVERDUE_MS;
  // A mismatch is on someone's desk already.
  if (draft.now < after(createdAt, patienceMs) || lastOutcome === 'mismatched') return;
  openCase(draft, 'overdue', operation, { operation: kind, amount });
}

export function resolveCases(
  draft: Draft,
  isAnswered: (open: Case) => boolean,
  resolution: string,
  by: string | null = null,
): void {
  for (const open of draft.payment.cases.filter((known) => !known.resolvedAt && isAnswered(known))) {
    draft.saveCase({ ...open, resolvedAt: draft.now, resolvedBy: by, resolution });
    draft.record('case.resolved', { case: open.id, kind: open.kind }, { operationId: open.operationId });
  }
}

/** The provider's final word on an operation answers the cases that were waiting for it. */
export function resolveCasesOfDoubt(draft: Draft, operation: Operation): void {
  const waiting = casesOfDoubt(draft.payment, operation);
  resolveCases(draft, (open) => waiting.includes(open), operation.status);
}

/** A payment must end known or on someone's desk, so nobody can clear away the case of an unknown outcome. */
export function resolveByHand(draft: Draft, action: Action & { type: 'resolve_case' }): void {
  const { caseId, by, resolution, adjustment } = action;
  const open = draft.payment.cases.find(({ id, resolvedAt }) => id === caseId && !resolvedAt);
  if (!open) return;
  const isAwaited = open.operationId !== null && isUnresolved(draft.operation(open.operationId).status);
  if (isAwaited || (adjustment && isTooEarlyToAdjust(draft.payment))) return draft.refuse('outcome_still_unknown');
  if (adjustment) adjust(draft, open, adjustment);
  resolveCases(draft, ({ id }) => id === caseId, resolution, by);
}

function adjust(draft: Draft, open: Case, adjustment: Adjustment): void {
  const { id: paymentId, providerAccountId, currency } = draft.payment;
  if (adjustment.currency !== currency) throw new Error(`Payment ${paymentId} is not in ${adjustment.currency}`);
  const transfer = { ...adjustmentTransfer(open, providerAccountId, adjustment, draft.now), paymentId };
  draft.book(transfer);
  const { direction, amount } = adjustment;
  const chain = { operationId: open.operationId, ledgerId: transfer.id };
  draft.record('case.adjusted', { case: open.id, direction, amount }, chain);
}
