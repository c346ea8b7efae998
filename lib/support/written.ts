import { holdsCardNumber } from './card-numbers';

export const MAX_REASON_CHARS = 1_000;

export type ReasonProblem = 'no_reason' | 'long_reason' | 'card_number';

/** A reason or a note, as it is kept. */
export function readReason(typed: string): { resolution: string } | ReasonProblem {
  // PostgreSQL's text cannot hold a NUL. Line breaks are kept.
  const resolution = typed
    .toWellFormed()
    .replace(/(?!\n)\p{Cc}/gu, (control) => (control === '\r' ? '' : ' '))
    .trim();
  if (!/[\p{L}\p{N}]/u.test(resolution)) return 'no_reason';
  if (resolution.length > MAX_REASON_CHARS) return 'long_reason';
  return holdsCardNumber(resolution) ? 'card_number' : { resolution };
}
