import type { AmountRules } from './amount-rules';
import type { FailureCode } from './failure';
import type { Movement } from './ledger';

export type Mode = 'sandbox' | 'live';

export type OperationKind = 'charge' | 'capture' | 'void' | 'refund';

/** What a provider says of the means of payment. Never more of the number than its last four digits. */
export interface Instrument {
  brand: string | null;
  last4: string | null;
  /** The reference that the customer's bank knows the payment by. */
  bankReference: string | null;
}

/** The provider's own account of what it did, to be held against our row before we believe it. */
export interface Evidence {
  amount: number;
  currency: string;
  account: string;
  mode: Mode;
}

/** The step that the customer takes with their bank. It is handed to the browser, and never stored. */
export type CustomerAction =
  | { type: 'redirect'; url: string }
  /** The provider's own script takes the step, in our page. */
  | { type: 'script'; secret: string };

export interface Dispute {
  providerId: string;
  amount: number;
  status: 'open' | 'won' | 'lost';
}

/** All that has become of one charge at the provider, whoever did it. */
export interface Activity {
  /** Oldest first. */
  movements: Movement[];
  disputes: Dispute[];
}

interface Recorded {
  providerId: string;
  instrument?: Instrument;
}

/** What one call learned about one operation. An error describes that call, never those before it. */
export type Outcome =
  | ({ kind: 'succeeded' | 'authorized'; evidence: Evidence } & Recorded)
  /** Like `closed`, this may be said only once the operation can never run. */
  | ({ kind: 'declined'; code: FailureCode; holdPossible: boolean } & Recorded)
  | ({ kind: 'closed'; holdPossible: boolean } & Partial<Recorded>)
  | ({ kind: 'requires_action'; action: CustomerAction } & Recorded)
  | ({ kind: 'in_progress' } & Recorded)
  /** The harmless first step is done, and `send` may follow once its id is committed. */
  | { kind: 'prepared'; providerId: string }
  /** The answer to `inspect`. */
  | ({ kind: 'activity' } & Activity)
  /** The provider has no record yet. This proves nothing: the request may still land. */
  | { kind: 'absent' }
  | { kind: 'unknown'; reason: string }
  /** Refused before running. */
  | { kind: 'rejected'; reason: 'source' | 'credentials' | 'request' }
  /** Nothing left this machine. */
  | { kind: 'not_sent'; reason: string };

/** What the engine must know about a provider in order to decide. */
export interface Traits {
  /** How long the provider is sure to remember a key. After that an operation is never resent. */
  keyLifetimeMs: number;
  /** The operations that it deduplicates by key. */
  resendable: readonly OperationKind[];
  /** Whether a charge begins with `prepare`. */
  prepares: boolean;
  /** Whether `close` still works once the customer has been given their 3-D Secure step. */
  closesAfterAction: boolean;
  /** Without ids two refunds cannot be told apart, so only one may be unresolved at a time. */
  refundsHaveIds: boolean;
  /** Whether a charge takes only one refund, so that a partial one gives up the rest. */
  singleRefund: boolean;
  /** How long a hold lasts before the bank drops it. */
  holdLifetimeMs: number;
  /** The longest that one call may take, up to the last byte of its reply. */
  deadlineMs: number;
  /** For one account, from one process. */
  maxCallsInFlight: number;
  maxCallsPerSecond: number;
  methods: readonly string[];
  /** For charges, captures and refunds alike. */
  amounts: AmountRules;
}
