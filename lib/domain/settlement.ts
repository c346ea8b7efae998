import type { MovementKind } from './ledger';

/** `fee` is a line that only costs, and `other` any category that we do not know. */
export type SettlementKind = MovementKind | 'fee' | 'payout' | 'other';

/**
 * One line of a provider's account of the merchant's balance, which it changed by `amount - fee - vat`.
 * A line must read the same from the provider's API and from its export, or it would be booked twice.
 */
export interface SettlementLine {
  /** The provider's id of the line itself. Lines without one are told apart by all that they say. */
  id: string | null;
  kind: SettlementKind;
  /** In the provider's own words. It is shown, and decides nothing. */
  category: string;
  /** As in `Movement`, if the line names the very charge, refund or dispute. For a payout, the payout's id. */
  providerId: string | null;
  /** As in `ChargeHints`, if the line names its charge. */
  chargeProviderId: string | null;
  /** In minor units, before fees, and negative if it left the balance. Zero for a `fee`. */
  amount: number;
  /** Without VAT, and negative if it was given back. */
  fee: number;
  vat: number;
  /** In capitals. */
  currency: string;
  /** What the customer paid or got back, unsigned, if the provider converted it from another currency. */
  presented?: { amount: number; currency: string };
  at: Date;
}

export const DIFFERENCES = ['only_at_provider', 'only_here', 'other_amount', 'twice'] as const;

/** The `reason` of a `settlement` case. */
export type Difference = (typeof DIFFERENCES)[number];
