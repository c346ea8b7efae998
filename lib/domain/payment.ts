import type { Case } from './case';
import type { FailureCode } from './failure';
import type { Locale } from './locale';
import type { Currency } from './money';
import type { Dispute, OperationKind, Outcome, Traits } from './outcome';
import { isFinal, isUnresolved, type OperationStatus, type PaymentStatus } from './status';

export interface Item {
  name: string;
  quantity: number;
  unitAmount: number;
}

/** What is fixed when a payment is created. */
export interface PaymentTerms {
  id: string;
  merchantId: string;
  providerAccountId: string;
  reference: string;
  /** The secret in the address of the payment's page. */
  token: string;
  /** The secret that provider keys and operation ids derive from. It never leaves the server. */
  keySeed: string;
  /** A `direct` payment came with its source, and has that one attempt. */
  flow: 'checkout' | 'direct';
  capture: 'automatic' | 'manual';
  amount: number;
  currency: Currency;
  orderId: string | null;
  description: string | null;
  items: Item[];
  metadata: Record<string, string>;
  customerEmail: string | null;
  customerPhone: string | null;
  returnUrl: string | null;
  /** With one, the customer may cancel the payment, and is then sent there. */
  cancelUrl: string | null;
  locale: Locale | null;
  expiresAt: Date;
}

export interface Payment extends PaymentTerms {
  version: number;
  status: PaymentStatus;
  amountCaptured: number;
  amountRefunded: number;
  /** Taken back by the provider on its own. */
  amountReversed: number;
  /** Withheld for disputes that are open or lost. */
  amountDisputed: number;
  disputes: Dispute[];
  /** `customerEmail` came from the payment page, and not from the merchant. */
  isEmailTyped: boolean;
  /** The wish to end it unpaid. It becomes the status once nothing can take money any more. */
  closeAs: 'canceled' | 'expired' | null;
  /** When its customer's personal data was erased. None is taken after that. */
  erasedAt: Date | null;
  /** When a worker should next see whether its time, or its hold's, has run out. */
  dueAt: Date | null;
  createdAt: Date;
  updatedAt: Date;
  /** Those of one kind are in the order of their numbers. */
  operations: Operation[];
  cases: Case[];
  /** What the ledger has of this payment. */
  booked: { cause: string; amount: number }[];
}

/** One thing asked of the provider. */
export interface Operation {
  id: string;
  paymentId: string;
  kind: OperationKind;
  /** Counts from one, for each kind. A charge's number is its attempt number. */
  number: number;
  /** The charge that a capture, void or refund acts on. */
  chargeId: string | null;
  status: OperationStatus;
  /** The payment's version when this last changed. An answer read at an older one is stale. */
  revision: number;
  amount: number;
  /** For a charge: how much of it the provider took. */
  amountTaken: number;
  /** The caller's key, for the timeline. */
  idempotencyKey: string | null;
  providerKey: string;
  providerId: string | null;
  /** The provider's token for the card, until the charge has an outcome. */
  source: string | null;
  /** A keyed hash of where a browser's attempt came from, which its outcome is counted against. */
  addressHash: string | null;
  /** Null for an attempt number that was burned. */
  method: string | null;
  returnUrl: string | null;
  /** How many sends were begun and may have left this machine. */
  sends: number;
  /** Of the latest send. After `rejected` there is no other. */
  sendState: 'in_flight' | 'ended' | 'rejected';
  /** The latest send's deadline, or when it ended. */
  sendEndsAt: Date;
  lastOutcome: Outcome['kind'] | 'mismatched' | null;
  /** Set before `close` is called, to the code that the charge fails with if it closes. */
  closing: FailureCode | null;
  actionDeadline: Date | null;
  /** Whether the customer has been handed their 3-D Secure step. */
  actionReleased: boolean;
  failureCode: FailureCode | null;
  holdPossible: boolean;
  brand: string | null;
  last4: string | null;
  bankReference: string | null;
  nextCheckAt: Date | null;
  createdAt: Date;
  resolvedAt: Date | null;
}

export function operationsOf(payment: Payment, kind: OperationKind): Operation[] {
  return payment.operations.filter((operation) => operation.kind === kind);
}

export function operationById(payment: Payment, id: string): Operation {
  const operation = payment.operations.find((candidate) => candidate.id === id);
  if (!operation) throw new Error(`Payment ${payment.id} has no operation ${id}`);
  return operation;
}

export function attemptNumbered(payment: Payment, number: number): Operation | undefined {
  return operationsOf(payment, 'charge')[number - 1];
}

export function nextAttempt(payment: Payment): number {
  return operationsOf(payment, 'charge').length + 1;
}

/** The attempt that is unresolved, held or paid. There is never more than one. */
export function liveCharge(payment: Payment): Operation | undefined {
  return payment.operations.find((operation) => operation.kind === 'charge' && operation.status !== 'failed');
}

/** The charge that an operation is, or acts on. */
export function chargeOf(payment: Payment, operation: Operation): Operation {
  return operation.chargeId ? operationById(payment, operation.chargeId) : operation;
}

export function followUpsOf(payment: Payment, charge: Operation): Operation[] {
  return payment.operations.filter((operation) => operation.chargeId === charge.id);
}

export function refundsOn(payment: Payment, charge: Operation): Operation[] {
  return followUpsOf(payment, charge).filter(({ kind }) => kind === 'refund');
}

export function totalSucceeded(operations: Operation[]): number {
  return operations.reduce((sum, { status, amount }) => (status === 'succeeded' ? sum + amount : sum), 0);
}

/** Whether we have said that this operation's charge took nothing. Any money on it is late, and not the payment's. */
export function isLate(payment: Payment, operation: Operation): boolean {
  return (
    chargeOf(payment, operation).status === 'failed' || (isFinal(payment.status) && payment.status !== 'succeeded')
  );
}

/** The charge, capture or void that the payment's status is waiting for. */
export function pendingOperation(payment: Payment): Operation | undefined {
  return payment.operations.find(
    (operation) => operation.kind !== 'refund' && isUnresolved(operation.status) && !isLate(payment, operation),
  );
}

/** The charge whose money is held, and neither captured nor released. */
export function heldCharge(payment: Payment): Operation | undefined {
  const charge = liveCharge(payment);
  if (charge?.status !== 'authorized' || charge.amountTaken > 0) return undefined;
  const isReleased = followUpsOf(payment, charge).some(({ kind, status }) => kind === 'void' && status === 'succeeded');
  return isReleased ? undefined : charge;
}

/** The payment's own refunds, without those that return late money. */
export function refundsOf(payment: Payment): Operation[] {
  return operationsOf(payment, 'refund').filter((refund) => !isLate(payment, refund));
}

/** A refund reserves its amount until it has certainly failed. */
export function refundableAmount(payment: Payment): number {
  return refundsOf(payment)
    .filter((refund) => refund.status !== 'failed')
    .reduce(
      (rest, refund) => rest - refund.amount,
      payment.amountCaptured - payment.amountReversed - payment.amountDisputed,
    );
}

/** A customer may correct an address that they typed, but never replace one that the merchant gave. */
export function emailAfterAttempt(
  { customerEmail, isEmailTyped }: Payment,
  typed: string | null,
): Pick<Payment, 'customerEmail' | 'isEmailTyped'> {
  const isTaken = typed !== null && (customerEmail === null || isEmailTyped);
  return isTaken ? { customerEmail: typed, isEmailTyped: true } : { customerEmail, isEmailTyped };
}

/** Whether a person has been asked about the outcome that the payment is waiting for. */
export function isUnderReview(payment: Payment): boolean {
  const pending = pendingOperation(payment);
  return payment.cases.some(({ operationId, resolvedAt }) => operationId === pending?.id && !resolvedAt);
}

export function isSendInFlight(operation: Operation, now: Date): boolean {
  return operation.sendState === 'in_flight' && now < operation.sendEndsAt;
}

/** Where closing means withholding the 3-D Secure step, the provider's id for a charge leads to that step too. */
export function isIdWithheld({ kind, status, actionReleased, amountTaken }: Operation, traits: Traits): boolean {
  const hasRun = status === 'authorized' || status === 'succeeded' || amountTaken > 0;
  return kind === 'charge' && !traits.closesAfterAction && !actionReleased && !hasRun;
}

/** Whether asking the provider to close this attempt can do anything. */
export function isClosable(attempt: Operation, traits: Traits): boolean {
  return isUnresolved(attempt.status) && (traits.closesAfterAction || !attempt.actionReleased);
}
