import type { Case } from '@/lib/domain/case';
import type { KeyRecord } from '@/lib/domain/decision';
import type { PaymentEvent } from '@/lib/domain/event';
import type { Transfer } from '@/lib/domain/ledger';
import type { Operation, Payment } from '@/lib/domain/payment';
import type { MerchantEvent } from './merchant-events';

type SqlType = 'text' | 'int' | 'bigint' | 'boolean' | 'timestamptz' | 'jsonb';

/** Names every field of `Row`, so a field that is added to the domain cannot be left unsaved. */
export interface Table<Row> {
  name: string;
  fields: Record<keyof Row, SqlType>;
  /** The fields that a later commit may change. The statement cannot write any other. */
  mutable?: (keyof Row)[];
}

export const PAYMENTS: Table<Omit<Payment, 'operations' | 'cases' | 'booked'>> = {
  name: 'payments',
  fields: {
    id: 'text',
    merchantId: 'text',
    providerAccountId: 'text',
    reference: 'text',
    token: 'text',
    keySeed: 'text',
    version: 'int',
    status: 'text',
    flow: 'text',
    capture: 'text',
    amount: 'bigint',
    currency: 'text',
    amountCaptured: 'bigint',
    amountRefunded: 'bigint',
    amountReversed: 'bigint',
    amountDisputed: 'bigint',
    disputes: 'jsonb',
    closeAs: 'text',
    orderId: 'text',
    description: 'text',
    items: 'jsonb',
    metadata: 'jsonb',
    customerEmail: 'text',
    isEmailTyped: 'boolean',
    customerPhone: 'text',
    returnUrl: 'text',
    cancelUrl: 'text',
    locale: 'text',
    expiresAt: 'timestamptz',
    erasedAt: 'timestamptz',
    dueAt: 'timestamptz',
    createdAt: 'timestamptz',
    updatedAt: 'timestamptz',
  },
  mutable: [
    'version',
    'status',
    'amountCaptured',
    'amountRefunded',
    'amountReversed',
    'amountDisputed',
    'disputes',
    'closeAs',
    'customerEmail',
    'isEmailTyped',
    'locale',
    'dueAt',
    'updatedAt',
  ],
};

export const OPERATIONS: Table<Operation> = {
  name: 'operations',
  fields: {
    id: 'text',
    paymentId: 'text',
    kind: 'text',
    number: 'int',
    chargeId: 'text',
    status: 'text',
    revision: 'int',
    amount: 'bigint',
    amountTaken: 'bigint',
    idempotencyKey: 'text',
    providerKey: 'text',
    providerId: 'text',
    source: 'text',
    addressHash: 'text',
    method: 'text',
    returnUrl: 'text',
    sends: 'int',
    sendState: 'text',
    sendEndsAt: 'timestamptz',
    lastOutcome: 'text',
    closing: 'text',
    actionDeadline: 'timestamptz',
    actionReleased: 'boolean',
    failureCode: 'text',
    holdPossible: 'boolean',
    brand: 'text',
    last4: 'text',
    bankReference: 'text',
    nextCheckAt: 'timestamptz',
    createdAt: 'timestamptz',
    resolvedAt: 'timestamptz',
  },
  mutable: [
    'status',
    'revision',
    'amountTaken',
    'providerId',
    'source',
    'sends',
    'sendState',
    'sendEndsAt',
    'lastOutcome',
    'closing',
    'actionDeadline',
    'actionReleased',
    'failureCode',
    'holdPossible',
    'brand',
    'last4',
    'bankReference',
    'nextCheckAt',
    'resolvedAt',
  ],
};

export const EVENTS: Table<PaymentEvent> = {
  name: 'events',
  fields: {
    paymentId: 'text',
    type: 'text',
    at: 'timestamptz',
    actor: 'text',
    requestId: 'text',
    idempotencyKey: 'text',
    operationId: 'text',
    providerId: 'text',
    ledgerId: 'text',
    detail: 'jsonb',
  },
};

export const TRANSFERS: Table<Transfer> = {
  name: 'ledger_transfers',
  fields: {
    id: 'text',
    merchantId: 'text',
    providerAccountId: 'text',
    paymentId: 'text',
    cause: 'text',
    kind: 'text',
    providerId: 'text',
    debit: 'text',
    credit: 'text',
    amount: 'bigint',
    currency: 'text',
    effectiveAt: 'timestamptz',
    recordedAt: 'timestamptz',
  },
};

export const KEYS: Table<KeyRecord> = {
  name: 'idempotency_keys',
  fields: {
    key: 'text',
    scope: 'text',
    fingerprint: 'text',
    paymentId: 'text',
    operationId: 'text',
    refusal: 'text',
    createdAt: 'timestamptz',
  },
};

export const CASES: Table<Case> = {
  name: 'cases',
  fields: {
    id: 'text',
    merchantId: 'text',
    paymentId: 'text',
    operationId: 'text',
    kind: 'text',
    subject: 'text',
    detail: 'jsonb',
    owner: 'text',
    openedAt: 'timestamptz',
    resolvedAt: 'timestamptz',
    resolvedBy: 'text',
    resolution: 'text',
  },
  // The owner is not among them: a case changes hands without the payment changing.
  mutable: ['resolvedAt', 'resolvedBy', 'resolution'],
};

export const MERCHANT_EVENTS: Table<MerchantEvent> = {
  name: 'merchant_events',
  fields: {
    id: 'text',
    merchantId: 'text',
    paymentId: 'text',
    type: 'text',
    notice: 'text',
    operationId: 'text',
    data: 'jsonb',
    createdAt: 'timestamptz',
  },
};
