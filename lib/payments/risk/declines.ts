import { DECLINES } from '@/lib/domain/failure';
import type { Operation } from '@/lib/domain/payment';

/** Only these failures tell a card tester something. */
export function isDeclined({ kind, failureCode }: Operation): boolean {
  return kind === 'charge' && failureCode !== null && DECLINES.includes(failureCode);
}
