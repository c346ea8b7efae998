import { type Answer, isSend } from '../decision';
import type { Draft } from '../draft';
import { ACTION_WINDOW_MS } from '../limits';
import { mismatchedFields } from '../mismatch';
import type { Outcome } from '../outcome';
import { chargeOf, isLate, isSendInFlight, type Operation } from '../payment';
import { after } from '../schedule';
import type { UnresolvedStatus } from '../status';
import { openCase } from './cases';
import { pursueAbsent } from './checks';
import { fail } from './failure';
import { close } from './steps';
import { acceptSuccess, whatProviderKnows } from './success';

type OutcomeOf<Kind extends Outcome['kind']> = Outcome & { kind: Kind };

export function applyAnswer(draft: Draft, operation: Operation, answer: Answer): void {
  // It was read before the operation's latest change, so it may describe a world that is gone.
  if (answer.revision !== operation.revision) return draft.call(operation, 'lookup');

  const { outcome } = answer;
  switch (outcome.kind) {
    case 'succeeded':
    case 'authorized':
      return onSuccess(draft, operation, answer, outcome);
    case 'declined':
      draft.update(operation, whatProviderKnows(outcome));
      return fail(draft, operation, outcome.code, outcome.holdPossible);
    case 'closed':
      draft.update(operation, whatProviderKnows(outcome));
      return fail(draft, operation, operation.closing ?? 'not_completed', outcome.holdPossible);
    case 'requires_action':
      return onActionRequired(draft, operation, answer, outcome);
    case 'prepared':
      return onPrepared(draft, operation, outcome);
    case 'in_progress':
      return onInProgress(draft, operation, answer);
    case 'absent':
      note(draft, operation, answer, 'verifying');
      return answer.call === 'close' ? draft.wait(operation) : pursueAbsent(draft, operation);
    case 'rejected':
      return isSend(answer.call) ? onRejected(draft, operation, answer, outcome) : onUnknown(draft, operation, answer);
    case 'not_sent':
      return isSend(answer.call) ? onNotSent(draft, operation, answer) : onUnknown(draft, operation, answer);
    case 'activity':
    case 'unknown':
      return onUnknown(draft, operation, answer);
    default:
      return outcome satisfies never;
  }
}

function onSuccess(
  draft: Draft,
  operation: Operation,
  answer: Answer,
  outcome: OutcomeOf<'succeeded' | 'authorized'>,
): void {
  if (outcome.kind === 'authorized') {
    const isHoldWanted = operation.kind === 'charge' && draft.payment.capture === 'manual' && !operation.closing;
    // A hold that we do not want is only a step on the way to a capture or a close.
    if (!isHoldWanted) return onInProgress(draft, operation, answer);
  }

  const { payment } = draft;
  if (
    operation.kind === 'refund' &&
    !isLate(payment, operation) &&
    payment.amountRefunded + operation.amount > payment.amountCaptured
  ) {
    // Both cannot be so. An earlier refund must have come back unheard, and that is booked first.
    draft.wait(operation);
    return draft.call(chargeOf(payment, operation), 'inspect');
  }

  const fields = mismatchedFields(draft, operation, outcome.evidence);
  if (fields.length === 0) return acceptSuccess(draft, operation, outcome, answer.call);
  if (operation.lastOutcome !== 'mismatched') {
    draft.update(operation, { ...endSend(draft, operation), status: 'verifying', lastOutcome: 'mismatched' });
    draft.recordOn(operation, 'operation.mismatched', { fields: fields.join(', ') });
    openCase(draft, 'mismatch', operation, { reason: 'evidence', fields: fields.join(', '), ...outcome.evidence });
  }
  draft.wait(operation);
}

function onActionRequired(
  draft: Draft,
  operation: Operation,
  answer: Answer,
  outcome: OutcomeOf<'requires_action'>,
): void {
  if (operation.closing || operation.kind !== 'charge') return onInProgress(draft, operation, answer);
  if (operation.status !== 'requires_action') {
    const isFirst = operation.actionDeadline === null;
    draft.update(operation, {
      ...whatProviderKnows(outcome),
      ...endSend(draft, operation),
      status: 'requires_action',
      lastOutcome: outcome.kind,
      actionDeadline: operation.actionDeadline ?? after(draft.now, ACTION_WINDOW_MS),
    });
    draft.recordOn(operation, 'operation.action_required', {});
    if (isFirst) draft.announce('payment.requires_action', operation);
  }
  draft.wait(operation);
}

/** The send that was counted as begun now really begins, on an id that we can always look up. */
function onPrepared(draft: Draft, operation: Operation, { providerId }: OutcomeOf<'prepared'>): void {
  if (operation.closing) return draft.wait(operation);
  draft.update(operation, { providerId, sendEndsAt: after(draft.now, draft.provider.traits.deadlineMs) });
  draft.recordOn(operation, 'operation.prepared', {});
  draft.call(operation, 'send');
}

function onInProgress(draft: Draft, operation: Operation, answer: Answer): void {
  note(draft, operation, answer, operation.closing ? 'verifying' : 'processing');
  if (operation.closing && answer.call !== 'close') close(draft, operation, operation.closing);
  else draft.wait(operation);
}

function onUnknown(draft: Draft, operation: Operation, answer: Answer): void {
  // Silence takes nothing back of what the provider has said, and a person has that already.
  if (operation.lastOutcome === 'mismatched' && !isSend(answer.call)) return draft.wait(operation);
  note(draft, operation, answer, 'verifying');
  if (isSend(answer.call)) draft.call(operation, 'lookup');
  else draft.wait(operation);
}

/** This send did not run. That settles the operation only if there never was another. */
function onRejected(draft: Draft, operation: Operation, answer: Answer, { reason }: OutcomeOf<'rejected'>): void {
  note(draft, operation, answer, 'verifying');
  draft.update(operation, { sendState: 'rejected' });
  if (operation.sends > 1) return draft.call(operation, 'lookup');
  fail(draft, operation, reason === 'source' ? 'invalid_source' : 'provider_rejected');
}

function onNotSent(draft: Draft, operation: Operation, answer: Answer): void {
  const isOnlySend = operation.sends === 1;
  note(draft, operation, answer, isOnlySend ? 'processing' : 'verifying');
  draft.update(operation, { sends: operation.sends - 1 });
  // A customer is better served by a prompt "not charged". Everything else waits its turn.
  if (operation.kind === 'charge' && isOnlySend) fail(draft, operation, 'provider_unavailable');
}

/** Records an answer that settles nothing, unless it tells us nothing new either. */
function note(draft: Draft, operation: Operation, answer: Answer, status: UnresolvedStatus): void {
  const { call, outcome } = answer;
  const isRepeat = operation.status === status && operation.lastOutcome === outcome.kind;
  // A lookup beside a send that is still out must not make that send's answer stale.
  if (!isSend(answer.call) && (isRepeat || isSendInFlight(operation, draft.now))) return;

  const known = 'providerId' in outcome ? whatProviderKnows(outcome) : {};
  draft.update(operation, { ...known, ...endSend(draft, operation), status, lastOutcome: outcome.kind });
  const reason = 'reason' in outcome ? { reason: outcome.reason } : {};
  draft.recordOn(operation, 'operation.answered', { call, outcome: outcome.kind, ...reason });
}

function endSend(draft: Draft, operation: Operation): Partial<Operation> {
  return operation.sendState === 'in_flight' ? { sendState: 'ended', sendEndsAt: draft.now } : {};
}
