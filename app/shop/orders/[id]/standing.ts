import type { Payment } from '@/lib/client';
import { isUnresolved } from '@/lib/domain/status';

type Standing = 'unknown' | 'paid' | 'refunded' | 'held' | 'unpaid' | 'closed';

export function standingOf({ status, amount_captured, amount_refunded, amount_reversed }: Payment): Standing {
  if (isUnresolved(status)) return 'unknown';
  if (status === 'succeeded') return amount_refunded + amount_reversed < amount_captured ? 'paid' : 'refunded';
  if (status === 'authorized') return 'held';
  return status === 'open' ? 'unpaid' : 'closed';
}
