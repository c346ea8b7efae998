import type { Match } from '@/e2e/support/fault-proxy';
import type { CustomerAction } from '@/lib/domain/outcome';

/** Money that changed hands. A hold is a `charge` only once it is captured. */
export interface Moved {
  kind: string;
  /** Marra's reference, as the adapter sent it. */
  reference: string;
  /** The integer that arrived. */
  amount: number;
  /** In capitals. */
  currency: string;
}

/**
 * - `pays` may ask for 3-D Secure first, where the provider always does.
 * - `declines` is refused by the bank, at once or after 3-D Secure.
 * - `challenges` always asks for 3-D Secure.
 * - `invalid` is well formed, and unknown to the provider.
 */
export type SourceKind = 'pays' | 'declines' | 'challenges' | 'invalid';

/** A provider played on loopback, with one account in test mode. */
export interface StandIn {
  /** The provider's name in the registry. */
  provider: string;
  /** Its origin. */
  url: string;
  /** What `Adapter.identify` gives for its keys. */
  account: string;
  /** The account's credentials, for a client that reaches the stand-in at the origin `url`. */
  credentials(url: string): Record<string, unknown>;
  /** Well-formed test keys that it refuses. */
  refusedCredentials(url: string): Record<string, unknown>;
  /** Each matches the one request that does the thing, and no lookup. `prepare` is left out if it makes no request. */
  calls: Record<'charge' | 'capture' | 'void' | 'refund', Match> & { prepare?: Match };
  /** Which of the suite's amounts the provider does not take, such as `{ '18.605 KWD': 'amount' }`. */
  refusals?: Record<string, 'amount' | 'currency'>;
  /** A fresh source, as the card form would give. */
  source(kind: SourceKind): Promise<string>;
  /** Does what a customer does with their bank. If the charge is over by now, nothing happens and nothing throws. */
  decideChallenge(action: CustomerAction, decision: 'pass' | 'fail'): Promise<void>;
  /** Oldest first, for one reference or for all. */
  moved(reference?: string): Promise<Moved[]>;
  /** How much is on hold for a reference: authorized, and neither captured nor released. */
  held(reference: string): Promise<number>;
  /** A new event about a refund of a reference's charge, as it would be posted: proved with `secret`, by the real clock. */
  webhook(reference: string, secret: string): Promise<{ headers: Record<string, string>; body: string }>;
  refundInDashboard(reference: string, amount: number): Promise<void>;
  /** Puts its clock forward, so that it forgets keys and ends challenges as the provider would. */
  advance(ms: number): void;
  stop(): Promise<void>;
}

/**
 * One reading of what is uncertain about a provider. `e2e/stand-ins/<provider>/stand-in.ts` exports them as
 * `variants`, the likeliest first, and the conformance suite finds them there.
 */
export interface Variant {
  name: string;
  start(): Promise<StandIn>;
}
