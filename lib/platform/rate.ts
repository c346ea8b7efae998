import { LRUCache } from 'lru-cache';
import { SECOND_MS } from '@/lib/domain/limits';

/** Past this, the name that has been quiet longest starts afresh. */
const MAX_NAMES = 50_000;

interface Bucket {
  left: number;
  filledAt: number;
}

/** A token bucket for each name, in this process's memory, so that asking costs no query and no timer. */
export class Rate {
  private readonly buckets = new LRUCache<string, Bucket>({ max: MAX_NAMES });

  constructor(
    private readonly perSecond: number,
    private readonly burst = perSecond,
    private readonly now = (): number => performance.now(),
  ) {}

  /** False, and nothing is taken, if the name has none left. */
  take(name: string): boolean {
    const bucket = this.bucketOf(name);
    if (bucket.left < 1) return false;
    bucket.left -= 1;
    return true;
  }

  isSpent(name: string): boolean {
    return this.bucketOf(name).left < 1;
  }

  private bucketOf(name: string): Bucket {
    const now = this.now();
    let bucket = this.buckets.get(name);
    if (!bucket) {
      bucket = { left: this.burst, filledAt: now };
      this.buckets.set(name, bucket);
    }
    bucket.left = Math.min(this.burst, bucket.left + ((now - bucket.filledAt) * this.perSecond) / SECOND_MS);
    bucket.filledAt = now;
    return bucket;
  }
}
