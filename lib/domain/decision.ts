import type { Adjustment } from './adjustment';
import type { Announcement, NoticeKind } from './announcement';
import type { Case } from './case';
import type { Actor, PaymentEvent } from './event';
import type { FailureCode } from './failure';
import type { HandOutcome, Reading } from './hand-decision';
import type { Transfer } from './ledger';
import type { Locale } from './locale';
import type { Mode, Outcome, Traits } from './outcome';
import type { Operation, Payment } from './payment';

export type CallKind = 'prepare' | 'send' | 'lookup' | 'close' | 'inspect';

export function isSend(call: CallKind): boolean {
  return call === 'send' || call === 'prepare';
}

export interface ChargeIntent {
  source: string;
  method: string;
  addressHash: string | null;
  /** Marra's own reason not to send it. The attempt is recorded as failed, so the page can say so. */
  blocked: FailureCode | null;
  /** The address that the provider returns the customer to, less the operation's id at its end. */
  returnBase: string;
}

export interface Answer {
  type: 'answer';
  operationId: string;
  /** The operation's revision when the call began. */
  revision: number;
  call: CallKind;
  outcome: Outcome;
}

export interface Attempt {
  type: 'attempt';
  number: number;
  charge: ChargeIntent;
  notAfter: Date | null;
  email: string | null;
  locale: Locale | null;
}

/** An attempt that the provider has, and that a restored database has forgotten or knows by no provider's id. */
export interface FoundAttempt {
  number: number;
  providerId: string;
  /** It took no money, and never can. */
  isEnded: boolean;
}

/** Everything that can happen to a payment. */
export type Action =
  | { type: 'create'; charge: ChargeIntent | null }
  /** A request for a second payment of this one's order. */
  | { type: 'repeat_order' }
  | Attempt
  | { type: 'withdraw'; number: number }
  | { type: 'abandon'; number: number }
  | { type: 'release_action'; number: number }
  /** The customer cancels, by the link on the payment page. */
  | { type: 'leave' }
  | { type: 'email_result'; email: string; locale: Locale | null }
  | { type: 'capture'; amount: number | null }
  | { type: 'cancel' }
  /** `isFinal`: the merchant accepts that the provider may allow no other. */
  | { type: 'refund'; amount: number | null; isFinal?: boolean }
  /** It is time to look at an operation, or someone has asked us to. */
  | { type: 'check'; operationId: string }
  | Answer
  /** The payment's time, or its hold's, may have run out. */
  | { type: 'lapse' }
  /** These three follow a restore from a backup. */
  | { type: 'recover'; attempts: FoundAttempt[] }
  | { type: 'end_recovery'; began: Date }
  | { type: 'reclaim'; hasSource: boolean }
  /** A person ends an unknown outcome, having seen the provider's present answer. */
  | { type: 'decide_outcome'; operationId: string; as: HandOutcome; reading: Reading; by: string; reason: string }
  | { type: 'give_back' }
  | { type: 'open_case'; owner: string }
  | { type: 'resend_notice'; notice: NoticeKind; operationId: string | null; amount: number }
  | { type: 'resend_result'; event: string; eventType: string }
  /** An operator's request is too old to run, or was made for an earlier version. */
  | { type: 'withdraw_request' }
  | { type: 'resolve_case'; caseId: string; by: string; resolution: string; adjustment?: Adjustment };

export interface RequestKey {
  scope: string;
  key: string;
  /** A hash of the request that the key is bound to. */
  fingerprint: string;
}

export interface Cause {
  actor: Actor;
  requestId: string | null;
  /** Reserved by the same commit that makes its effect. */
  key?: RequestKey;
}

/** The cause of whatever no request asked for. */
export const BY_WORKER: Cause = { actor: 'worker', requestId: null };

export interface ProviderFacts {
  traits: Traits;
  account: string;
  mode: Mode;
  /** False while a call would be refused before it left. */
  isAvailable: boolean;
  /** How long it has lately taken to answer a send, if it has answered one. */
  usualSendMs?: number;
}

export interface Input {
  action: Action;
  cause: Cause;
  provider: ProviderFacts;
  /** Whose desk a new case lands on. */
  caseOwner: string;
}

/** Why a well-formed request was refused by the state that it met. */
export type Refusal =
  | 'order_already_has_payment'
  | 'attempt_not_available'
  | 'attempt_expired'
  | 'attempt_not_closable'
  | 'email_already_given'
  | 'no_result_awaited'
  | 'payment_not_capturable'
  | 'payment_not_cancelable'
  | 'payment_not_refundable'
  | 'refund_in_progress'
  | 'refund_must_be_final'
  | 'already_refunded'
  | 'amount_not_supported'
  | 'too_many_operations'
  | 'outcome_still_unknown'
  | 'request_out_of_date'
  | 'amount_too_large';

export interface KeyRecord extends RequestKey {
  paymentId: string;
  operationId: string | null;
  refusal: Refusal | null;
  createdAt: Date;
}

/** What one decision writes: all of it or none. */
export interface Changes {
  paymentId: string;
  /** At its next version. Null for a note, such as a refusal, which leaves the payment as it is. */
  payment: Payment | null;
  operations: Operation[];
  events: PaymentEvent[];
  transfers: Transfer[];
  cases: Case[];
  announcements: Announcement[];
  key: KeyRecord | null;
}

export function noChanges(paymentId: string): Changes {
  return {
    paymentId,
    payment: null,
    operations: [],
    events: [],
    transfers: [],
    cases: [],
    announcements: [],
    key: null,
  };
}

/** A line for the timeline. It changes nothing else, and so races with nothing. */
export function asNote(event: PaymentEvent): Changes {
  return { ...noChanges(event.paymentId), events: [event] };
}

export interface Call {
  kind: CallKind;
  operationId: string;
}

/** A check that brought no news moves the next one, and nothing else. */
export interface Postponement {
  operationId: string;
  revision: number;
  /** Null if it needs no more. */
  until: Date | null;
}

export interface Decision {
  /** As it stands once the changes are committed. */
  payment: Payment;
  changes: Changes | null;
  /** To be made only after the changes are known to be committed. */
  calls: Call[];
  postponements: Postponement[];
  refusal: Refusal | null;
  /** The operation that the request began. */
  operationId: string | null;
}
