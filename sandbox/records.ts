export const OPERATION_KINDS = ['charge', 'capture', 'void', 'refund'] as const;

export type OperationKind = (typeof OPERATION_KINDS)[number];

export type DeclineCode =
  | 'card_declined'
  | 'insufficient_funds'
  | 'expired_card'
  | 'incorrect_cvc'
  | 'stolen_card'
  | 'authentication_failed'
  | 'charge_not_held'
  | 'charge_not_captured'
  | 'amount_too_large'
  | 'refused_by_bank'
  | 'refund_returned';

/** A card as the sandbox remembers it, which is never by its number. */
export interface Card {
  brand: string;
  last4: string;
  /** The reusable source that it behaves like. */
  behavesAs: string;
}

/** What was asked for under one key. */
export interface Identity {
  id: string;
  account: string;
  key: string;
  reference: string;
}

interface Executed extends Identity {
  amount: number;
  currency: string;
  /** A hash of the parameters, to tell a resend from another request under the same key. */
  fingerprint: string;
  declineCode?: DeclineCode;
}

export interface Charge extends Executed {
  kind: 'charge';
  status: 'requires_action' | 'authorized' | 'succeeded' | 'declined' | 'closed';
  capture: 'automatic' | 'manual';
  /** When it was first received. */
  at: string;
  card: Card;
  captured: number;
  /** With the refunds that are still pending. */
  refunded: number;
  reversed?: number;
  /** The merchant's own name for it, which is only ever said back. */
  externalId?: string;
  /** Given once the bank has approved, and kept after a hold is released. */
  bankReference?: string;
  challenge?: { id: string; returnUrl: string };
}

/** An operation on an earlier charge. */
export interface FollowUp extends Executed {
  kind: 'capture' | 'void' | 'refund';
  /** Only a refund can be `processing`. */
  status: 'processing' | 'succeeded' | 'declined';
  charge: string;
}

/** A key that was closed before any request under it arrived. */
interface BlockedKey extends Identity {
  kind: 'blocked';
}

export type Operation = Charge | FollowUp | BlockedKey;

export interface Movement {
  kind: 'charge' | 'refund' | 'refund_failure' | 'reversal' | 'dispute' | 'dispute_return';
  reference: string;
  amount: number;
  currency: string;
  account: string;
  /** The charge, capture, refund, reversal or dispute that moved the money. */
  id: string;
  charge: string;
  at: string;
}

/** One line of an account's settlement. It changes the balance by `amount - fee - vat`. */
export interface SettlementEntry extends Pick<Movement, 'reference' | 'amount' | 'currency' | 'account' | 'id' | 'at'> {
  type: Movement['kind'] | 'payout';
  /** The charge, refund, reversal, dispute or payout. */
  source: string;
  charge: string | null;
  fee: number;
  vat: number;
  /** Left out of every list and payout. */
  withheld?: boolean;
}

export interface Dispute {
  id: string;
  status: 'open' | 'won' | 'lost';
  reference: string;
  amount: number;
  account: string;
  charge: string;
  /** When it was opened. */
  at: string;
}

/** Where an account's webhooks go. The secret is kept as it is, since the sandbox signs with it. */
export interface Endpoint {
  account: string;
  url: string;
  secret: string;
}

/** One line of the journal: everything in it happens together or not at all. */
export interface Change {
  account?: { id: string; secretHash: string };
  endpoint?: Endpoint;
  token?: { id: string; card: Card };
  spentToken?: string;
  operations?: Operation[];
  movement?: Movement;
  dispute?: Dispute;
  /** A line that no movement brought, or a change to one. */
  settlement?: SettlementEntry;
}
