import type { ReactNode } from 'react';

export const PATH = '/console/settings/erasure';

/** Chosen, and not guessed from the text: a phone number can pass for a reference. */
export const WAYS = ['email', 'phone', 'payment'] as const;

/** What the page shows after a search or an erasure. */
export interface Step {
  /** What is wrong with the text that was searched for. */
  error?: string;
  message?: string;
  isProblem?: boolean;
  /** The matches stay on show. */
  isUnconfirmed?: boolean;
  matches?: ReactNode;
}
