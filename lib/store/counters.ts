import { RateLimiterPostgres } from 'rate-limiter-flexible';
import type { Database } from './database';

export type Counters = Pick<RateLimiterPostgres, 'get' | 'penalty' | 'reward'>;

/** Counts that every process shares. Each starts again from zero `windowSeconds` after its first change. */
export function openCounters({ pool }: Database, name: string, windowSeconds: number): Counters {
  return new RateLimiterPostgres({
    storeClient: pool,
    storeType: 'pool',
    tableName: 'rate_limits',
    tableCreated: true,
    keyPrefix: name,
    // Callers hold a count against limits of their own.
    points: 0,
    duration: windowSeconds,
  });
}
