import { ACCOUNT_POSTINGS } from '@/lib/domain/ledger';
import { DIFFERENCES } from '@/lib/domain/settlement';
import { sqlList } from '../sql-list';
import { IS_MOVEMENT, SIGNED_AMOUNT } from './match-statements';

// What follows from the judged lines. $1 is the provider account, unless it says otherwise.

/** As `idAt` makes them. `start` holds the prefix and the time. */
const newId = (start: string): string => `${start} || left(md5(gen_random_uuid()::text), 17)`;

/** Every day that a line to book may fall on, in any time zone. */
export const POSSIBLE_DAYS = `
  SELECT DISTINCT to_char(day + near, 'YYYY-MM-DD') AS day
  FROM (SELECT DISTINCT (at AT TIME ZONE 'UTC')::date AS day FROM judged WHERE is_to_book) days, generate_series(-1, 1) near
  ORDER BY 1`;

/**
 * $2 the import, $3 the start of an id, $4 now, $5 the currencies, $6 the possible days, $7 their first moments.
 * Fees are summed by the merchant's own day, so that each falls in the right statement, and a million lines do not
 * become two million transfers. `inflow` is into the provider's balance.
 */
export const BOOK = `
  WITH days AS (
    SELECT ($6::text[])[width_bucket(at, $7::timestamptz[])] AS day, currency, moved_currency, max(at) AS at,
      sum(fee) AS fee, sum(vat) AS vat, sum(amount) AS amount, sum(moved) AS moved
    FROM judged WHERE is_to_book GROUP BY 1, 2, 3),
  entries AS (
    SELECT e.kind, concat_ws(':', e.kind, $2::text, day, e.currency) AS cause, NULL AS provider_id,
      sum(inflow) AS inflow, e.currency, max(at) AS at
    FROM days, LATERAL (VALUES ('fee', -fee, currency), ('fee_vat', -vat, currency),
      ('conversion', amount, currency), ('conversion', -moved, moved_currency)) AS e (kind, inflow, currency)
    WHERE e.kind <> 'conversion' OR days.currency <> moved_currency AND moved_currency = ANY ($5)
    GROUP BY e.kind, day, e.currency
    UNION ALL
    SELECT kind, concat_ws(':', kind, key, copy), provider_id, amount, currency, at
    FROM judged WHERE is_to_book AND kind = 'payout'),
  booked AS (
    INSERT INTO ledger_transfers (id, merchant_id, provider_account_id, cause, kind, provider_id, debit, credit, amount,
      currency, effective_at, recorded_at)
    SELECT ${newId('$3')}, (SELECT merchant_id FROM provider_accounts WHERE id = $1), $1, cause, kind, provider_id,
      CASE WHEN inflow > 0 THEN 'provider_balance' ELSE other END, CASE WHEN inflow > 0 THEN other ELSE 'provider_balance' END,
      abs(inflow), currency, at, $4
    FROM entries JOIN json_each_text('${JSON.stringify(ACCOUNT_POSTINGS)}') AS postings (kind, other) USING (kind)
    WHERE inflow <> 0)
  SELECT kind, currency, -sum(inflow) AS amount FROM entries WHERE inflow <> 0 GROUP BY 1, 2 ORDER BY 2, 1`;

/**
 * $2 how long a line may take, in ms. A transfer is overdue once imports have covered all the time in which its line
 * could be listed. That begins before the transfer, which we may have learned of late.
 */
export const FIND_DIFFERENCES = `
  CREATE TEMPORARY TABLE differences AS
  SELECT * FROM (
    SELECT verdict AS reason, concat_ws(' ', verdict, key, copy) AS subject, transfer_id, line_id, kind,
      coalesce(provider_id, charge_provider_id) AS provider_id, moved AS amount, moved_currency AS currency, at,
      charge_provider_id
    FROM judged WHERE verdict IN ${sqlList(DIFFERENCES)}
    UNION ALL
    SELECT 'other_amount', concat_ws(' ', 'changed', key, s.amount - s.fee - s.vat, s.currency), known.transfer_id,
      s.line_id, s.kind, s.provider_id, s.moved, s.moved_currency, s.at, s.charge_provider_id
    FROM staged s JOIN settlement_lines known USING (key)
    WHERE known.copy = 1 AND s.line_id IS NOT NULL
      AND (s.amount - s.fee - s.vat, s.currency) <> (known.amount - known.fee - known.vat, known.currency)
    UNION ALL
    SELECT 'only_here', 'only_here ' || t.id, t.id, NULL, t.kind, t.provider_id, ${SIGNED_AMOUNT}, t.currency, t.effective_at,
      NULL
    FROM ledger_transfers t
    WHERE t.provider_account_id = $1 AND t.${IS_MOVEMENT}
      AND NOT EXISTS (SELECT FROM settlement_lines WHERE transfer_id = t.id)
      AND NOT EXISTS (SELECT FROM judged WHERE transfer_id = t.id)) found
  WHERE NOT EXISTS (SELECT FROM cases c WHERE c.kind = 'settlement' AND c.subject = found.subject)
    AND (reason <> 'only_here' OR (
      SELECT range_agg(tstzrange(starts_at, ends_at, '[]')) FROM settlement_periods WHERE provider_account_id = $1
    ) @> tstzrange(least(at, greatest(at - interval '1 day', (
      SELECT p.created_at FROM ledger_transfers t JOIN payments p ON p.id = t.payment_id WHERE t.id = found.transfer_id
    ))), at + $2 * interval '1 ms', '[]'))`;

/** $2 the import, $3 the start of an id, $4 now, $5 the owner. */
export const OPEN_CASES = `
  INSERT INTO cases (id, merchant_id, kind, subject, detail, owner, opened_at)
  SELECT ${newId('$3')}, a.merchant_id, 'settlement', subject, jsonb_strip_nulls(jsonb_build_object(
      'reason', reason, 'provider', a.provider, 'account', a.id, 'import', $2::text, 'line', line_id, 'movement', d.kind,
      'providerId', d.provider_id, 'charge', d.charge_provider_id,
      'references', p.reference, 'amount', abs(d.amount), 'currency', d.currency,
      'ledger', CASE WHEN reason = 'other_amount' THEN t.amount || ' ' || t.currency END)), $5, $4
  FROM differences d JOIN provider_accounts a ON a.id = $1
  LEFT JOIN ledger_transfers t ON t.id = d.transfer_id
  LEFT JOIN payments p ON p.provider_account_id = $1 AND p.id = coalesce(t.payment_id, (
    SELECT payment_id FROM operations WHERE provider_id = d.charge_provider_id AND kind = 'charge' LIMIT 1))
  ON CONFLICT DO NOTHING`;

/** $1 now, $2 the resolution. For a line and a transfer that have met at last. */
export const RESOLVE_CASES = `
  UPDATE cases SET resolved_at = $1, resolution = $2
  WHERE kind = 'settlement' AND resolved_at IS NULL AND subject IN (
    SELECT 'only_here ' || transfer_id FROM judged WHERE transfer_id IS NOT NULL
    UNION ALL SELECT concat_ws(' ', was, key, copy) FROM judged WHERE was = 'only_at_provider' AND transfer_id IS NOT NULL)`;

/** $1 how many categories. */
export const SUMMARIZE = `
  SELECT count(*) FILTER (WHERE verdict = 'matched')::int AS matched,
    count(*) FILTER (WHERE verdict = 'foreign' AND was IS NULL)::int AS foreign,
    (SELECT coalesce(json_object_agg(reason, n), '{}') FROM (
      SELECT reason, count(DISTINCT subject) AS n FROM differences GROUP BY 1 ORDER BY 1) r) AS cases,
    ARRAY (SELECT json_build_object('category', category, 'currency', currency, 'lines', count(*), 'amount', sum(amount))
      FROM judged WHERE verdict = 'unknown' GROUP BY category, currency ORDER BY count(*) DESC, category LIMIT $1) AS unknown
  FROM judged`;
