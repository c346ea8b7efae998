import type { Case } from './case';
import { ACCOUNT_POSTINGS, type Transfer } from './ledger';
import type { Currency } from './money';
import type { Payment } from './payment';
import { isUnresolved } from './status';

/** Into the merchant's balance at the provider, or out of it. */
export const DIRECTIONS = ['in', 'out'] as const;

/** Finance's correction of the books. It moves no money, and changes none of a payment's amounts. */
export interface Adjustment {
  direction: (typeof DIRECTIONS)[number];
  amount: number;
  currency: Currency;
}

/** Named after its case, so that the ledger cannot take a second. */
export function adjustmentId(caseId: string): string {
  return caseId.replace(/^case/, 'lt');
}

/** The provider's answer may yet book the same money. */
export function isTooEarlyToAdjust({ operations }: Payment): boolean {
  return operations.some(({ status }) => isUnresolved(status));
}

/** Its cause is its case, which keeps who made it and why. */
export function adjustmentTransfer(
  { id, merchantId }: Case,
  providerAccountId: string,
  { direction, amount, currency }: Adjustment,
  now: Date,
): Omit<Transfer, 'paymentId'> {
  const against = ACCOUNT_POSTINGS.adjustment;
  return {
    id: adjustmentId(id),
    merchantId,
    providerAccountId,
    cause: id,
    kind: 'adjustment',
    providerId: null,
    debit: direction === 'in' ? 'provider_balance' : against,
    credit: direction === 'in' ? against : 'provider_balance',
    amount,
    currency,
    effectiveAt: now,
    recordedAt: now,
  };
}
