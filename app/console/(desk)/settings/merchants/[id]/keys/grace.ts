import { DAY_MS, MINUTE_MS } from '@/lib/domain/limits';

/** How long a rotated key may go on working. */
export const GRACE_MS = { now: 0, hour: 60 * MINUTE_MS, day: DAY_MS, week: 7 * DAY_MS };

export const GRACE_PERIODS = Object.keys(GRACE_MS) as (keyof typeof GRACE_MS)[];
