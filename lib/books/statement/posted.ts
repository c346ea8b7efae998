import type { Period } from './period';

/**
 * A merchant's transfers up to the period's end. Each is posted when it took effect or, if that month had closed
 * by the time it was recorded, when it was recorded. A month older than those given closed before the period
 * began, so whichever time is taken, its transfers fall on the right side of the period's start.
 */
export const POSTED = `
  SELECT * FROM (
    SELECT *, CASE WHEN recorded_at < ($5::timestamptz[])[width_bucket(effective_at, $4::timestamptz[])]
      THEN effective_at ELSE recorded_at END AS posted_at
    FROM ledger_transfers WHERE merchant_id = $1 AND effective_at < $3) transfers
  WHERE posted_at < $3`;

/** For a query on `POSTED`, in which `$2` is the period's start. */
export function postedValues(merchantId: string, { startsAt, endsAt, months }: Period): unknown[] {
  return [merchantId, startsAt, endsAt, months.map((month) => month.startsAt), months.map((month) => month.closesAt)];
}
