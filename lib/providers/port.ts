import type { z } from 'zod';
import type { Movement } from '@/lib/domain/ledger';
import type { Dispute, Mode, OperationKind, Outcome, Traits } from '@/lib/domain/outcome';
import type { SettlementLine } from '@/lib/domain/settlement';
import type { SettlementFormat } from './settlement-format';

/** One operation, exactly as it was committed. Every call about it gets the same values. */
export interface OperationRequest {
  kind: OperationKind;
  operationId: string;
  /** The provider's idempotency key. */
  key: string;
  reference: string;
  amount: number;
  currency: string;
  /** Known once the provider has answered, or `prepare` has. */
  providerId: string | null;
  /** For a charge. */
  charge: { source: string; method: string; capture: 'automatic' | 'manual'; returnUrl: string } | null;
  /** Whether the customer has their 3-D Secure step. A provider with no cancel can then no longer close the charge. */
  actionReleased: boolean;
  /** For a capture, void or refund: the provider's id of the charge that it acts on. */
  chargeProviderId: string | null;
  /** When the operation was first committed. */
  createdAt: Date;
  /** The payment's. */
  description: string | null;
  /** How much the charge that it is, or acts on, has taken by our books. */
  chargeAmountTaken: number;
  /**
   * How much of that charge is refunded by our books, apart from this operation. Where refunds have no ids, a total
   * above this is the evidence of one. The adapter then makes up an id, the same in `lookup`, `inspect` and `movements`.
   */
  refundedBefore: number;
}

/** A call stops when `signal` fires. If it throws, its outcome is unknown. */
export type OperationCall = (request: OperationRequest, signal: AbortSignal) => Promise<Outcome>;

/** How a provider names a charge, when it speaks first. */
export interface ChargeHints {
  chargeProviderId: string;
  /** Ours, if the provider says them back. */
  reference?: string;
  operationId?: string;
}

/** A charge as it was asked for, whatever has become of it. */
export type ListedCharge = ChargeHints & { amount: number; currency: string; capture: 'automatic' | 'manual' };

/** From `from` up to, and without, `to`. */
export interface Period {
  from: Date;
  to: Date;
}

export interface Page<Item> {
  items: Item[];
  /** Null on the last page. */
  cursor: string | null;
}

/** Oldest first within a page, though the next page may be older. */
export type ProviderPage<Item> = Page<Item & ChargeHints>;

/** Gives one bounded page of the account's own, the first for a null cursor. Throws if the provider does not answer. */
export type PagedCall<Item> = (period: Period, cursor: string | null, signal: AbortSignal) => Promise<Page<Item>>;

type ListCall<Item> = PagedCall<Item & ChargeHints>;

/** Any page may be empty. */
export type SettlementPage = Page<SettlementLine>;

/** A request to our address for webhooks, as it arrived. */
export interface WebhookDelivery {
  headers: Headers;
  body: Uint8Array;
}

interface ProviderEvent {
  /** The same each time that the provider sends this event. */
  id: string;
  /** In the provider's own words. It is shown, and decides nothing. */
  type: string;
  /** Null for an event that is about no charge, such as a payout. */
  charge: ChargeHints | null;
  /** Whether it says no more than that the charge took its money. If that is booked, the provider is not asked. */
  saysOnlyPaid: boolean;
  /** The parsed body, not yet scrubbed. */
  payload: unknown;
  /** A code that the operator must give back to the provider before it sends any other event. */
  verificationCode?: string;
}

export type WebhookReading = ProviderEvent | 'not_authentic' | 'unreadable';

/** Translates between the engine and one account at one provider. It never retries and never decides. */
export interface Adapter {
  /**
   * Asks the provider whose keys these are, and gives the account's id: where it has none, a stable name made from
   * the keys. Throws if they are refused or nobody answers, with a message that is shown and so holds no key.
   * At set-up the adapter is connected with an empty `account`.
   */
  identify(signal: AbortSignal): Promise<string>;
  prepare?: OperationCall;
  send: OperationCall;
  lookup: OperationCall;
  /** Makes sure that a charge can never run, releasing its hold, or else says how it stands. */
  close: OperationCall;
  /** Gives the `activity` of any charge on the account: its movements and disputes, whoever caused them. */
  inspect(charge: Pick<OperationRequest, 'providerId'>, signal: AbortSignal): Promise<Outcome>;
  /** Those begun in the period, in any order: also holds, declines, and those that wait for 3-D Secure. */
  charges: PagedCall<ListedCharge>;
  movements: ListCall<Movement>;
  /** Those opened in the period, as they stand now. */
  disputes: ListCall<Dispute>;
  /** The lines that the provider entered or settled in the period, with its payouts, in any order. */
  settlements: PagedCall<SettlementLine>;
  /**
   * An event is authentic if it proves one of `secrets`, by a signature or in its body, and is of this account and
   * mode. Compare in constant time, and refuse a signature that is not fresh.
   */
  readWebhook(delivery: WebhookDelivery, secrets: readonly string[]): WebhookReading;
  /** Asks something harmless by the same road as a charge, and says whether the provider answered. */
  ping(signal: AbortSignal): Promise<boolean>;
}

export interface ProviderAccount {
  /** The account's id at the provider. */
  account: string;
  mode: Mode;
  /** Decrypted, and of the provider's own shape. */
  credentials: unknown;
}

/** What the payment page needs in order to load a provider's card form. None of it is secret. */
export interface BrowserSetup {
  config: Record<string, string>;
  /** Origins for the page's Content-Security-Policy. */
  sources: { connect?: string[]; script?: string[]; frame?: string[] };
}

/** Gives a source from an account's test keys alone. */
type TrialSource = (account: ProviderAccount, signal: AbortSignal) => Promise<string>;

export interface Provider {
  traits: Traits;
  settlementFormat: SettlementFormat;
  /** An optional `url` in them points the adapter at a stand-in. Live mode refuses it. */
  credentials: z.ZodType<Record<string, unknown> & { url?: string }>;
  /** Reads credentials that fit the schema, without a call. Null if the keys are malformed, or of both modes. */
  describeKeys(credentials: unknown): { mode: Mode } | null;
  /** Makes up the keys of a new account. Only a provider that moves no real money has this. */
  newCredentials?(): Record<string, unknown>;
  /** For `marra doctor --provider`. `waits` stops at 3-D Secure. Null where it takes a browser to get that result. */
  trialSources: Record<'pays' | 'declines' | 'waits', TrialSource | null>;
  connect(account: ProviderAccount): Adapter;
  browserSetup(account: ProviderAccount): BrowserSetup;
}
