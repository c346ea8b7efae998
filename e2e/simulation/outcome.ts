import type { Violation } from './checker/checker';
import type { Fault } from './fault-kinds';

/** Few enough for a world to replay in a moment. A repeated order may add a payment. */
export const ORDERS_PER_WORLD = 50;

/** What came of one world. */
export interface Outcome {
  seed: number;
  /** Of every message, commit and fault, with its time. */
  hash: string;
  faults: Partial<Record<Fault, number>>;
  totals: Record<string, number>;
  failure: (Violation & { paymentId?: string; timeline: string[] }) | null;
  trace: string[] | null;
}
