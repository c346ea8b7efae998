export const FINDINGS = {
  missing_in_ledger: 'moved at the provider, and is not in the ledger',
  missing_at_provider: 'is in the ledger, and did not move at the provider',
  extra_charge: 'is a charge at the provider that no attempt accounts for',
  unknown_movement: 'moved at the provider for no payment of ours',
  amount_differs: 'has another amount or currency at the provider',
  booked_twice: 'is in the ledger more than once',
  payment_differs: "is not what the ledger's transfers add up to",
  paid_twice: 'was charged more than once',
  key_reused: 'moved money under a key that stands for something else',
} as const;

export type FindingKind = keyof typeof FINDINGS;

/** One thing that does not agree. Amounts are in minor units. */
export interface Line<Kind = FindingKind> {
  kind: Kind;
  /** Null for a movement that names no payment. */
  reference: string | null;
  /** A kind of movement, or one of the payment's amounts. */
  subject: string;
  providerId: string | null;
  /** Each as an amount and its currency, where that side has one. */
  provider: string | null;
  ledger: string | null;
  payment: string | null;
}

export interface Listing<Kind> {
  count: number;
  /** The first few. */
  listed: Line<Kind>[];
}

export interface AccountAudit {
  merchantId: string;
  providerAccountId: string;
  /** How many of the provider's movements fall in the period. */
  movements: number;
  payments: number;
  /** On a shared account, the movements that are not ours. */
  foreignMovements: number;
  findings: Listing<FindingKind>;
  /** Too new to judge, or waiting for an operation's outcome. */
  unsettled: Listing<'unsettled'>;
}
