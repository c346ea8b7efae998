import { createHmac } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { SECOND_MS } from '@/lib/domain/limits';
import type { Payment } from '@/lib/domain/payment';
import { deriveKey } from '@/lib/platform/encryption';
import type { RiskSettings } from '@/lib/platform/settings';
import { subscriberOf } from '@/lib/platform/subscriber';
import { type Counters, openCounters } from '@/lib/store/counters';
import type { Database } from '@/lib/store/database';
import { Allowance } from './allowance';
import { isDeclined } from './declines';

const MAX_ALLOWANCES = 50_000;

/** The built-in limits against card testing. */
export class Limits {
  private readonly counters: Counters;
  private readonly addressKey: Buffer;
  private readonly allowances: LRUCache<string, Allowance, number>;

  constructor(
    database: Database,
    secret: string,
    private readonly settings: RiskSettings,
  ) {
    const { windowSeconds, declinePercent } = settings;
    this.counters = openCounters(database, 'declines', windowSeconds);
    this.addressKey = deriveKey(secret, 'client addresses');
    this.allowances = new LRUCache({
      max: MAX_ALLOWANCES,
      ttl: windowSeconds * SECOND_MS,
      updateAgeOnGet: true,
      memoMethod: (key, _stale, { context: declines }) =>
        new Allowance(this.counters, key, { declines, declinePercent }),
    });
  }

  /** A payment has one attempt in flight at most, and carries its own history, so this needs no counter. */
  isSpent({ operations }: Payment, now: Date): boolean {
    const since = now.getTime() - this.settings.windowSeconds * SECOND_MS;
    const declines = operations.filter((operation) => isDeclined(operation) && operation.createdAt.getTime() > since);
    return declines.length >= this.settings.declinesPerPayment;
  }

  ofMerchant(merchantId: string): Allowance {
    return this.allowances.memo(merchantId, { context: this.settings.declinesPerMerchant });
  }

  /** All that is ever stored of an address. */
  hashOf(address: string): string {
    return createHmac('sha256', this.addressKey).update(subscriberOf(address)).digest('base64url');
  }

  ofAddress(addressHash: string): Allowance {
    return this.allowances.memo(addressHash, { context: this.settings.declinesPerAddress });
  }
}
