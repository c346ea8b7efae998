import { createHmac } from 'node:crypto';
import { spellsCardNumber } from '@/lib/domain/card-number';
import { deriveKey } from '@/lib/platform/encryption';
import { settings } from '@/lib/platform/settings';

/** An idempotency key as it is kept. Only its equality matters, so one that looks like a card need not be refused. */
export function storedKey(key: string): string {
  if (!spellsCardNumber(key)) return key;
  return `hashed_${createHmac('sha256', deriveKey(settings().secret, 'idempotency keys')).update(key).digest('hex')}`;
}
