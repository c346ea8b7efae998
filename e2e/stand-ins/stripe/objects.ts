import { randomBytes } from 'node:crypto';

export type Metadata = Record<string, string>;

interface Stored {
  id: string;
  object: string;
  created: number;
}

interface Money extends Stored {
  amount: number;
  currency: string;
}

interface PaymentError {
  type: 'card_error' | 'invalid_request_error';
  code: string;
  decline_code?: string;
}

export interface Intent extends Money {
  object: 'payment_intent';
  status: string;
  amount_received: number;
  capture_method: string;
  client_secret: string;
  livemode: false;
  metadata: Metadata;
  last_payment_error: PaymentError | null;
  latest_charge: string | null;
  next_action: object | null;
}

export interface Charge extends Money {
  object: 'charge';
  status: 'succeeded' | 'failed';
  amount_captured: number;
  payment_intent: string;
  metadata: Metadata;
  balance_transaction: string | null;
  payment_method_details: { card: { brand: string; last4: string; authorization_code: string | null } };
}

export interface Refund extends Money {
  object: 'refund';
  status: 'pending' | 'succeeded' | 'failed';
  charge: string;
  payment_intent: string;
  metadata: Metadata;
  balance_transaction: string | null;
  failure_balance_transaction?: string;
}

export interface Entry extends Money {
  object: 'balance_transaction';
  fee: number;
  net: number;
  fee_details: { type: string; amount: number }[];
  reporting_category: string;
  source: string | null;
}

export interface Dispute extends Money {
  object: 'dispute';
  status: string;
  charge: string;
  payment_intent: string;
  balance_transactions: Entry[];
}

export type StripeObject = Intent | Charge | Refund | Entry | Dispute | (Money & { object: 'payout' });

export function newId(prefix: string): string {
  return `${prefix}_${randomBytes(12).toString('hex')}`;
}

export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly detail: { type?: string; code?: string; param?: string; decline_code?: string },
    /** Raised before execution began, so that it is not stored under the request's key. */
    readonly isEarly = false,
  ) {
    super(detail.code ?? 'The request failed');
  }

  get body(): object {
    return { error: { type: 'invalid_request_error', message: this.message, ...this.detail } };
  }
}

export interface Card {
  last4: string;
  decline?: string;
  challenges?: boolean;
  refundsWait?: boolean;
}

/** Stripe's test PaymentMethods. */
export const CARDS: Record<string, Card> = {
  pm_card_visa: { last4: '4242' },
  pm_card_visa_chargeDeclined: { last4: '0002', decline: 'generic_decline' },
  pm_card_visa_chargeDeclinedInsufficientFunds: { last4: '9995', decline: 'insufficient_funds' },
  pm_card_visa_chargeDeclinedStolenCard: { last4: '9979', decline: 'stolen_card' },
  pm_card_authenticationRequired: { last4: '3184', challenges: true },
  pm_card_pendingRefund: { last4: '7726', refundsWait: true },
};
