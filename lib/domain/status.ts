export const PAYMENT_STATUSES = [
  'open',
  'processing',
  'requires_action',
  'verifying',
  'authorized',
  'succeeded',
  'failed',
  'canceled',
  'expired',
] as const;

export type PaymentStatus = (typeof PAYMENT_STATUSES)[number];

export const OPERATION_STATUSES = [
  'processing',
  'requires_action',
  'verifying',
  'authorized',
  'succeeded',
  'failed',
] as const;

export type OperationStatus = (typeof OPERATION_STATUSES)[number];

export type UnresolvedStatus = 'processing' | 'requires_action' | 'verifying';

/** Every legal change of a payment's status. `decide` refuses to produce any other. */
export const TRANSITIONS: Record<PaymentStatus, readonly PaymentStatus[]> = {
  open: ['processing', 'failed', 'canceled', 'expired'],
  processing: ['requires_action', 'verifying', 'authorized', 'succeeded', 'open', 'failed', 'canceled', 'expired'],
  requires_action: ['processing', 'verifying', 'authorized', 'succeeded', 'open', 'failed', 'canceled', 'expired'],
  verifying: ['processing', 'requires_action', 'authorized', 'succeeded', 'open', 'failed', 'canceled', 'expired'],
  // A hold can also be captured or released in the provider's own dashboard.
  authorized: ['processing', 'succeeded', 'canceled'],
  succeeded: [],
  failed: [],
  canceled: [],
  expired: [],
};

export function isFinal(status: PaymentStatus): boolean {
  return TRANSITIONS[status].length === 0;
}

/** Whether nobody knows yet if money moved. */
export function isUnresolved(status: PaymentStatus | OperationStatus): status is UnresolvedStatus {
  return status === 'processing' || status === 'requires_action' || status === 'verifying';
}
