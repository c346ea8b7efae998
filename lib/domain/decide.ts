import type { Action, Decision, Input } from './decision';
import { Draft } from './draft';
import type { Payment, PaymentTerms } from './payment';
import { applyLaterAnswer, checkAgain } from './rules/aftermath';
import { applyAnswer } from './rules/answers';
import { openInquiry, resendNotice, resendResult, withdrawRequest } from './rules/assistance';
import { abandonAttempt, beginAttempt, createPayment, releaseAction, withdrawAttempt } from './rules/attempts';
import { decideByHand } from './rules/by-hand';
import { resolveByHand } from './rules/cases';
import { check } from './rules/checks';
import { emailResult, leave } from './rules/customer';
import { cancel, lapse } from './rules/ending';
import { capture, refund } from './rules/follow-ups';
import { giveBackAgain } from './rules/give-back-again';
import { endRecovery, reclaim, recover } from './rules/recovery';
import { settle } from './rules/settle';
import { isUnresolved } from './status';

/** A payment that is not stored yet, to be decided on with the `create` action. */
export function newPayment(terms: PaymentTerms, now: Date): Payment {
  return {
    version: 0,
    status: 'open',
    amountCaptured: 0,
    amountRefunded: 0,
    amountReversed: 0,
    amountDisputed: 0,
    disputes: [],
    isEmailTyped: false,
    closeAs: null,
    erasedAt: null,
    dueAt: null,
    createdAt: now,
    updatedAt: now,
    operations: [],
    cases: [],
    booked: [],
    // Last, because V8 is forty times slower at adding fields to a copy than at copying into an object.
    ...terms,
  };
}

/**
 * The one place where a payment changes. It is pure: it says what to write and whom to call, and
 * does neither. Whoever loses the race to commit its decision loads the payment and asks again.
 */
export function decide(payment: Payment, input: Input, now: Date): Decision {
  const draft = new Draft(payment, input, now);
  act(draft, input.action);
  if (draft.hasMoved) settle(draft, payment);
  return draft.finish();
}

function act(draft: Draft, action: Action): void {
  switch (action.type) {
    case 'create':
      return createPayment(draft, action.charge);
    case 'repeat_order':
      return draft.refuse('order_already_has_payment');
    case 'attempt':
      return beginAttempt(draft, action);
    case 'withdraw':
      return withdrawAttempt(draft, action.number);
    case 'abandon':
      return abandonAttempt(draft, action.number);
    case 'release_action':
      return releaseAction(draft, action.number);
    case 'leave':
      return leave(draft);
    case 'email_result':
      return emailResult(draft, action);
    case 'capture':
      return capture(draft, action.amount);
    case 'cancel':
      return cancel(draft);
    case 'refund':
      return refund(draft, action);
    case 'check': {
      const operation = draft.operation(action.operationId);
      return (isUnresolved(operation.status) ? check : checkAgain)(draft, operation);
    }
    case 'answer': {
      const operation = draft.operation(action.operationId);
      return (isUnresolved(operation.status) ? applyAnswer : applyLaterAnswer)(draft, operation, action);
    }
    case 'recover':
      return recover(draft, action);
    case 'end_recovery':
      return endRecovery(draft, action.began);
    case 'reclaim':
      return reclaim(draft, action.hasSource);
    case 'lapse':
      return lapse(draft);
    case 'decide_outcome':
      return decideByHand(draft, action);
    case 'give_back':
      return giveBackAgain(draft);
    case 'open_case':
      return openInquiry(draft, action.owner);
    case 'resend_notice':
      return resendNotice(draft, action);
    case 'resend_result':
      return resendResult(draft, action);
    case 'withdraw_request':
      return withdrawRequest(draft);
    case 'resolve_case':
      return resolveByHand(draft, action);
    default:
      return action satisfies never;
  }
}
