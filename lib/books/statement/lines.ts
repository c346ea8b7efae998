import { ACCOUNT_POSTINGS, type AccountTransferKind, type LedgerAccount, type MovementKind } from '@/lib/domain/ledger';

/** A statement's lines in order, each with the account that it is read from. */
export const LINE_ACCOUNTS = {
  charge: 'sales',
  refund: 'refunds',
  refund_failure: 'refunds',
  reversal: 'reversals',
  dispute: 'disputes',
  dispute_return: 'disputes',
  ...ACCOUNT_POSTINGS,
  suspense: 'suspense',
} as const satisfies Record<MovementKind | AccountTransferKind | 'suspense', LedgerAccount>;

export type LineName = keyof typeof LINE_ACCOUNTS;

export const LINES = Object.keys(LINE_ACCOUNTS) as LineName[];

/** A transfer's line is its kind, but late money was never a sale, and giving it back is no refund. */
export const LINE_OF_TRANSFER = `CASE WHEN 'suspense' IN (debit, credit) THEN 'suspense' ELSE kind END`;
