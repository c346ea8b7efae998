import { z } from 'zod';
import { MAX_AMOUNT } from '@/lib/domain/money';

/** What the console's own script sends to refund, capture, cancel or give back late money. It is no part of the merchants' API. */
export const moveIntent = z
  .strictObject({
    kind: z.enum(['refund', 'capture', 'cancel', 'give_back']),
    /** Of the payment that the operator was looking at. */
    version: z.int().positive(),
    amount: z.int().positive().max(MAX_AMOUNT).nullable(),
    reason: z.string(),
    /** It is too old to run now: say whether it did, and make sure that it never will. */
    withdraw: z.boolean(),
  })
  .refine(({ kind, amount }) => (kind === 'refund' || kind === 'capture') === (amount !== null), { path: ['amount'] });

export type MoveIntent = z.infer<typeof moveIntent>;

export type MoveKind = MoveIntent['kind'];

export interface MoveOffer {
  kind: MoveKind;
  /** In minor units. For a cancel, the hold that it releases. */
  most: number;
}

/** Each means that this intent has moved nothing, and never will. */
export type MoveProblem =
  | 'no_reason'
  | 'long_reason'
  | 'card_number'
  | 'amount_too_large'
  | 'amount_not_supported'
  | 'refund_in_progress'
  | 'not_allowed'
  | 'changed'
  | 'withdrawn';

/** Once recorded, its outcome is read off the payment, at `version` or later. */
export type MoveReply = { problem: MoveProblem } | { operationId: string | null; version: number };
