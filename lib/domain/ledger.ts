import type { Currency } from './money';

/** `provider_balance` is what the provider owes the merchant. The others say why it does. */
export type LedgerAccount =
  | 'provider_balance'
  | 'sales'
  | 'refunds'
  | 'reversals'
  | 'disputes'
  | 'suspense'
  | 'fees'
  | 'fee_vat'
  | 'bank'
  | 'exchange'
  | 'adjustments';

/**
 * Transfers that are no payment's, and the account that each sets against `provider_balance`, in either direction.
 * Their rows have no payment id, and a cause that is unique within the provider account.
 */
export const ACCOUNT_POSTINGS = {
  fee: 'fees',
  fee_vat: 'fee_vat',
  payout: 'bank',
  /** The provider changed one currency for another: one transfer out, and one in. */
  conversion: 'exchange',
  adjustment: 'adjustments',
} as const satisfies Record<string, LedgerAccount>;

export type AccountTransferKind = keyof typeof ACCOUNT_POSTINGS;

/** Every way that money moves at a provider: into the merchant's balance or out of it, and against what. */
const POSTINGS = {
  charge: { flow: 'in', against: 'sales' },
  refund: { flow: 'out', against: 'refunds' },
  /** A refund that had left came back. */
  refund_failure: { flow: 'in', against: 'refunds' },
  reversal: { flow: 'out', against: 'reversals' },
  dispute: { flow: 'out', against: 'disputes' },
  /** A dispute was won. */
  dispute_return: { flow: 'in', against: 'disputes' },
} as const satisfies Record<string, { flow: 'in' | 'out'; against: LedgerAccount }>;

export type MovementKind = keyof typeof POSTINGS;

export const MOVEMENT_KINDS = Object.keys(POSTINGS) as MovementKind[];

export function isMovementKind(kind: string): kind is MovementKind {
  return Object.hasOwn(POSTINGS, kind);
}

export function flowOf(kind: MovementKind): 'in' | 'out' {
  return POSTINGS[kind].flow;
}

/** Money that moved, in the provider's own words. Its kind and id together never occur twice. */
export interface Movement {
  kind: MovementKind;
  /** The provider's id of the charge, refund, reversal or dispute. */
  providerId: string;
  amount: number;
  currency: string;
  at: Date;
}

/** One movement in our books. It is never changed: a correction is another transfer. */
export interface Transfer {
  id: string;
  merchantId: string;
  providerAccountId: string;
  paymentId: string;
  /** Unique within the payment, so that nothing is booked twice. */
  cause: string;
  kind: MovementKind | 'adjustment';
  providerId: string | null;
  debit: LedgerAccount;
  credit: LedgerAccount;
  amount: number;
  currency: Currency;
  effectiveAt: Date;
  recordedAt: Date;
}

export function causeOf({ kind, providerId }: Pick<Movement, 'kind' | 'providerId'>): string {
  return `${kind}:${providerId}`;
}

/** Late money was never a sale, so all that becomes of it stays in suspense. */
export function accountsFor(kind: MovementKind, isLate: boolean): Pick<Transfer, 'debit' | 'credit'> {
  const { flow, against } = POSTINGS[kind];
  const other = isLate ? 'suspense' : against;
  return flow === 'in' ? { debit: 'provider_balance', credit: other } : { debit: other, credit: 'provider_balance' };
}
