import { LRUCache as RealCache } from 'lru-cache';

/** More than a world can fill. */
const MAX_ENTRIES = 256;

/** lru-cache sets aside its whole size at once, and keeps the time by a timer. Processes start too often here for that. */
export class LRUCache extends RealCache<string, object> {
  constructor(options: RealCache.OptionsMaxLimit<string, object, unknown>) {
    super({ ...options, max: Math.min(options.max, MAX_ENTRIES), ttlResolution: 0 });
  }
}
