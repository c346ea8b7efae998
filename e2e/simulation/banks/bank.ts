import type { CustomerAction } from '@/lib/domain/outcome';
import type { Witness } from '../checker/facts';
import type { Letter, Reply } from '../network';

export type CardKind = 'pays' | 'declines' | 'challenges' | 'invalid';

export const MEDDLINGS = [
  'keys_forgotten',
  'late_money',
  'dashboard_refund',
  'dashboard_capture',
  'dashboard_void',
  'refund_returned',
  'reversal',
  'dispute',
] as const;

/** One provider's stand-in, with no socket in front of it. */
export interface Bank extends Witness {
  name: string;
  account: string;
  credentials: object;
  serve(letter: Letter): Promise<Reply | null>;
  tokenize(card: CardKind): string;
  decideChallenge(action: CustomerAction, isPassed: boolean): void;
  /** What can happen to a payment here without Marra. Each says whether it was possible just now. */
  meddlings: Partial<Record<(typeof MEDDLINGS)[number], (reference: string) => boolean>>;
  /** Proves a webhook's body with a secret, in this provider's way. */
  sign(body: string, secret: string): Pick<Letter, 'headers' | 'body'>;
}

/** Whether it was done, or refused with the stand-in's own kind of error. */
export function isPossible(refusal: new (...given: never[]) => Error, act: () => unknown): boolean {
  try {
    act();
    return true;
  } catch (error) {
    if (error instanceof refusal) return false;
    throw error;
  }
}
