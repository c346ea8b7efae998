import { localTimes, OFFSET_STEP_MS } from '../local-times';
import { sqlList } from '../sql-list';
import { ENDS_VERIFYING, METRIC_OF_EVENT, PAYMENT_METRICS, SECOND_METRIC } from './metrics';
import type { Count } from './update';

// PostgreSQL sums by quarters of an hour and leaves the days to us, as it does not know every zone that Node does.
// The LIMIT keeps the lookup of each payment on its index, however large the batch.
const QUARTERS = `
  WITH counted AS (
    SELECT provider_account_id, metric, e.at,
      CASE WHEN metric IN ${sqlList(PAYMENT_METRICS)} THEN p.created_at ELSE e.at END AS counted_at,
      CASE metric WHEN 'paid' THEN currency ELSE '' END AS currency,
      CASE metric WHEN 'paid' THEN amount_captured ELSE 0 END AS amount
    FROM events e,
      LATERAL (SELECT provider_account_id, status, currency, amount_captured, created_at
        FROM payments WHERE id = e.payment_id LIMIT 1) p,
      unnest(ARRAY[${METRIC_OF_EVENT}, ${SECOND_METRIC}]) AS metric
    WHERE e.id > $1 AND e.id <= $2 AND (${METRIC_OF_EVENT} IS NOT NULL OR ${ENDS_VERIFYING}) AND metric IS NOT NULL),
  quarters AS (
    SELECT provider_account_id, metric, currency, count(*)::int, sum(amount)::text AS amount, max(at) AS last_at,
      date_bin('${OFFSET_STEP_MS} milliseconds', counted_at, 'epoch') AS quarter
    FROM counted GROUP BY provider_account_id, metric, currency, quarter)
  SELECT quarters.*, time_zone FROM quarters
  JOIN provider_accounts a ON a.id = provider_account_id JOIN merchants m ON m.id = a.merchant_id`;

const ADD = `
  INSERT INTO daily_tallies AS tally (day, provider_account_id, metric, currency, count, amount, last_at)
  SELECT day, provider_account_id, metric, currency, sum(count), sum(amount), max(last_at)
  FROM json_populate_recordset(NULL::daily_tallies, $1::json) GROUP BY 1, 2, 3, 4
  ON CONFLICT (day, provider_account_id, metric, currency) DO UPDATE SET count = tally.count + excluded.count,
    amount = tally.amount + excluded.amount, last_at = greatest(tally.last_at, excluded.last_at)`;

interface Quarter {
  quarter: Date;
  time_zone: string;
}

/** Every figure is a sum of events, and an event never changes, so nothing is ever taken back or counted again. */
export const countEvents: Count = async (transaction, after, upTo) => {
  const quarters = await transaction.$queryRawUnsafe<Quarter[]>(QUARTERS, after, upTo);
  const local = localTimes();
  const rows = quarters.map((row) => ({ ...row, day: local(row.quarter, row.time_zone).toISODate() }));
  await transaction.$executeRawUnsafe(ADD, JSON.stringify(rows));
};
