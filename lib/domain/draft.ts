import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Announcement, AnnouncementType, NoticeKind } from './announcement';
import type { Case } from './case';
import {
  type Call,
  type CallKind,
  type Cause,
  type Changes,
  type Decision,
  type Input,
  noChanges,
  type ProviderFacts,
  type Refusal,
} from './decision';
import { type EventDetails, type EventType, eventOf, type PaymentEvent } from './event';
import { idAt, tagOf, UNIQUE_DIGITS } from './ids';
import { accountsFor, causeOf, type Movement, type Transfer } from './ledger';
import type { OperationKind } from './outcome';
import { isLate, type Operation, operationById, operationsOf, type Payment } from './payment';
import { checkDuringCall, nextCheck, nextLateCheck } from './schedule';
import { isUnresolved } from './status';

type OperationEventType = Extract<EventType, `operation.${string}`>;

type Subject = { id?: string; disputeId?: string; amount: number };

const ID_COUNT_DIGITS = 4;
const ID_STEM_DIGITS = UNIQUE_DIGITS - ID_COUNT_DIGITS;

const BLANK_OPERATION = {
  chargeId: null,
  status: 'processing',
  amountTaken: 0,
  providerId: null,
  source: null,
  addressHash: null,
  method: null,
  returnUrl: null,
  sends: 0,
  sendState: 'ended',
  lastOutcome: null,
  closing: null,
  actionDeadline: null,
  actionReleased: false,
  failureCode: null,
  holdPossible: false,
  brand: null,
  last4: null,
  bankReference: null,
  nextCheckAt: null,
  resolvedAt: null,
} as const satisfies Partial<Operation>;

function derive({ id, keySeed }: Payment, name: string): string {
  return bytesToHex(hmac(sha256, utf8ToBytes(keySeed), utf8ToBytes(`${id}:${name}`)));
}

/** Derived and not drawn, so that even a database restored from a backup asks under the same key. */
export function namesOfOperation(
  payment: Payment,
  kind: OperationKind,
  number: number,
): Pick<Operation, 'id' | 'providerKey'> {
  const digest = derive(payment, `${kind}:${number}`);
  return { id: idAt('op', payment.createdAt, tagOf(payment.id) + digest.slice(32)), providerKey: digest.slice(0, 32) };
}

/** A private copy of a payment for the rules to write on. It collects what they did into a decision. */
export class Draft {
  readonly payment: Payment;
  readonly cause: Cause;
  readonly provider: ProviderFacts;
  readonly caseOwner: string;
  /** The operation that the request began. */
  private subject: Operation | null = null;
  private readonly nextVersion: number;
  private readonly changes: Changes;
  private readonly calls: Call[] = [];
  private readonly nextChecks = new Map<Operation, Date | null>();
  private refusal: Refusal | null = null;
  private idStem?: string;
  private idsMade = 0;

  constructor(
    payment: Payment,
    input: Input,
    readonly now: Date,
  ) {
    this.payment = {
      ...payment,
      operations: payment.operations.map((operation) => ({ ...operation })),
      cases: [...payment.cases],
      booked: [...payment.booked],
    };
    this.cause = input.cause;
    this.provider = input.provider;
    this.caseOwner = input.caseOwner;
    this.nextVersion = payment.version + 1;
    this.changes = noChanges(payment.id);
  }

  get hasMoved(): boolean {
    return this.changes.payment !== null;
  }

  operation(id: string): Operation {
    return operationById(this.payment, id);
  }

  updatePayment(fields: Partial<Payment>): void {
    this.changes.payment = Object.assign(this.payment, fields, { version: this.nextVersion, updatedAt: this.now });
  }

  update(operation: Operation, fields: Partial<Operation>): void {
    Object.assign(operation, fields, { revision: this.nextVersion });
    if (!this.changes.operations.includes(operation)) this.changes.operations.push(operation);
    this.updatePayment({});
  }

  addOperation(kind: OperationKind, amount: number): Operation {
    const number = operationsOf(this.payment, kind).length + 1;
    const { id, providerKey } = namesOfOperation(this.payment, kind, number);
    const operation: Operation = {
      id,
      providerKey,
      paymentId: this.payment.id,
      kind,
      number,
      revision: this.nextVersion,
      amount,
      idempotencyKey: this.cause.key?.key ?? null,
      sendEndsAt: this.now,
      createdAt: this.now,
      ...BLANK_OPERATION,
    };
    this.payment.operations.push(operation);
    this.update(operation, {});
    this.standFor(operation);
    return operation;
  }

  /** Makes an operation the one that the request's key stands for, unless it has one. */
  standFor(operation: Operation): void {
    this.subject ??= operation;
  }

  record<Type extends EventType>(type: Type, detail: EventDetails[Type], chain: Partial<PaymentEvent> = {}): void {
    this.changes.events.push({ ...eventOf(this.payment.id, type, detail, this.cause, this.now), ...chain });
  }

  recordOn<Type extends OperationEventType>(
    operation: Operation,
    type: Type,
    detail: Omit<EventDetails[Type], 'kind' | 'number'>,
    ledgerId: string | null = null,
  ): void {
    const { id: operationId, kind, number, idempotencyKey, providerId } = operation;
    this.record(type, { kind, number, ...detail } as EventDetails[Type], {
      idempotencyKey,
      operationId,
      providerId,
      ledgerId,
    });
  }

  /** Books a movement of this charge's money, and returns the transfer's id. */
  post(charge: Operation, movement: Omit<Movement, 'currency'>): string {
    const { id: paymentId, merchantId, providerAccountId, currency } = this.payment;
    const { kind, providerId, amount, at: effectiveAt } = movement;
    const cause = causeOf(movement);
    const id = this.newId('lt');
    const accounts = accountsFor(kind, isLate(this.payment, charge));
    const transfer = { id, merchantId, paymentId, cause, kind, providerId, amount, currency, effectiveAt };
    this.book({ providerAccountId, recordedAt: this.now, ...transfer, ...accounts });
    return id;
  }

  book(transfer: Transfer): void {
    const { cause, amount } = transfer;
    this.changes.transfers.push(transfer);
    this.updatePayment({ booked: [...this.payment.booked, { cause, amount }] });
  }

  /** Adds a case, or replaces the one with its id. */
  saveCase(saved: Case): void {
    const isOther = ({ id }: Case): boolean => id !== saved.id;
    this.changes.cases = [...this.changes.cases.filter(isOther), saved];
    this.updatePayment({ cases: [...this.payment.cases.filter(isOther), saved] });
  }

  /** Tells the merchant and, with a `notice`, the customer too. `about` may be an operation. */
  announce(type: AnnouncementType, about: Subject, notice: NoticeKind | null = null): void {
    this.addAnnouncement({ type, notice: null }, about);
    if (notice) this.notify(notice, about);
  }

  /** Tells the customer of something that the merchant has already heard. */
  notify(notice: NoticeKind, about: Subject): void {
    this.addAnnouncement({ type: 'customer.notice', notice }, about);
  }

  call(operation: Operation, kind: CallKind): void {
    if (!this.isCalled(operation)) this.calls.push({ kind, operationId: operation.id });
  }

  /** Leaves the operation until its next check. */
  wait(operation: Operation, until: Date | null = nextCheck(operation, this.now)): void {
    this.nextChecks.set(operation, until);
  }

  refuse(refusal: Refusal): void {
    this.refusal = refusal;
    if (this.cause.key) this.record('request.refused', { code: refusal });
  }

  /** Unique, since no two decisions that add rows are committed at one version. */
  newId(prefix: string): string {
    this.idStem ??= derive(this.payment, `ids:${this.nextVersion}`).slice(0, ID_STEM_DIGITS);
    return idAt(prefix, this.now, this.idStem + (this.idsMade++).toString(16).padStart(ID_COUNT_DIGITS, '0'));
  }

  finish(): Decision {
    const { payment, changes, calls, refusal, cause, now } = this;
    for (const operation of changes.operations) {
      operation.nextCheckAt = this.checkAfterChange(operation);
      // Only a send needs it, and a wallet's token is the card itself, encrypted.
      if (!isUnresolved(operation.status)) operation.source = null;
    }
    const postponements = [...this.nextChecks]
      .filter(([operation]) => !changes.operations.includes(operation))
      .map(([{ id, revision }, until]) => ({ operationId: id, revision, until }));

    const operationId = this.subject?.id ?? null;
    if (cause.key) changes.key = { paymentId: payment.id, operationId, refusal, createdAt: now, ...cause.key };
    return {
      payment,
      changes: this.hasMoved || cause.key ? changes : null,
      calls,
      postponements,
      refusal,
      operationId,
    };
  }

  private addAnnouncement(fields: Pick<Announcement, 'type' | 'notice'>, about: Subject): void {
    const { announcements } = this.changes;
    const id = this.newId('evt');
    const { id: operationId = null, disputeId = null, amount } = about;
    announcements.push({ id, ...fields, operationId, disputeId, amount });
  }

  private isCalled(operation: Operation): boolean {
    return this.calls.some((call) => call.operationId === operation.id);
  }

  private checkAfterChange(operation: Operation): Date | null {
    if (this.isCalled(operation)) return checkDuringCall(this.now, this.provider.usualSendMs);
    if (isUnresolved(operation.status)) return nextCheck(operation, this.now);
    return (
      this.nextChecks.get(operation) ?? (operation.status === 'failed' ? nextLateCheck(operation, this.now) : null)
    );
  }
}
