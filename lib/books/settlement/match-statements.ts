import { MOVEMENT_KINDS } from '@/lib/domain/ledger';
import { CURRENCIES } from '@/lib/domain/money';
import { sqlList } from '../sql-list';

// Matching runs in PostgreSQL, which spills to disk, so an import's own memory does not grow with its size.
// $1 is the provider account throughout.

export const IS_MOVEMENT = `kind IN ${sqlList(MOVEMENT_KINDS)}`;
export const SIGNED_AMOUNT = `CASE WHEN t.debit = 'provider_balance' THEN t.amount ELSE -t.amount END`;

const SAID =
  'line_id, kind, category, provider_id, charge_provider_id, amount, fee, vat, currency, moved, moved_currency, at';

export const CREATE_TABLES = `
  CREATE TEMPORARY TABLE staged (key uuid, line_id text, kind text, category text, provider_id text,
    charge_provider_id text, amount bigint, fee bigint, vat bigint, currency text, moved bigint, moved_currency text,
    at timestamptz);
  CREATE TEMPORARY TABLE pending (LIKE staged, copy int, import_id text, was text)`;

/**
 * $2 the lines, as JSON. A line without an id is known by what both an export and the API say of it: so by its day,
 * since a spreadsheet drops seconds, and without the sign of a category that we do not know.
 */
export const STAGE = `
  INSERT INTO staged SELECT md5($1 || ' ' || coalesce(id, concat_ws(' ', kind, coalesce("chargeProviderId", "providerId"),
      abs(amount), fee + vat, currency, (at AT TIME ZONE 'UTC')::date - date '2000-01-01')))::uuid,
    id, kind, category, "providerId", "chargeProviderId", amount, fee, vat, currency,
    coalesce((presented ->> 'amount')::bigint * sign(amount)::int, amount), coalesce(presented ->> 'currency', currency), at
  FROM json_to_recordset($2) AS given (id text, kind text, category text, "providerId" text, "chargeProviderId" text,
    amount bigint, fee bigint, vat bigint, currency text, presented json, at timestamptz)`;

/** $1 the import, $2 whether an id that comes again counts. In a pull it does not: pages can overlap. */
export const TAKE_NEW = `
  INSERT INTO pending SELECT s.*, $1 FROM (SELECT *, row_number() OVER (PARTITION BY key) AS copy FROM staged) s
  WHERE ($2 OR copy = 1 OR line_id IS NULL)
    AND NOT EXISTS (SELECT FROM settlement_lines known WHERE (known.key, known.copy) = (s.key, s.copy))`;

/** Lines that met no transfer are tried again, since the ledger may have caught up. $2 how far back, for others' lines. */
export const TAKE_UNMATCHED = `
  WITH taken AS (
    DELETE FROM settlement_lines
    WHERE provider_account_id = $1 AND (verdict = 'only_at_provider' OR verdict = 'foreign' AND at >= $2) RETURNING *)
  INSERT INTO pending SELECT key, ${SAID}, copy, import_id, verdict FROM taken`;

const NAMELESS = `
  SELECT l.key, l.copy, l.kind, l.at, abs(l.moved) AS amount, o.payment_id
  FROM pending l JOIN operations o ON o.provider_id = l.charge_provider_id AND o.kind = 'charge'
  WHERE l.provider_id IS NULL AND l.${IS_MOVEMENT}`;

/** Pairs such lines one to one, in order, with transfers that no line has yet and that are `alike`. */
function nameInOrder(alike: string): string {
  return `
    WITH nameless AS (${NAMELESS})
    UPDATE pending SET provider_id = t.provider_id
    FROM (SELECT *, row_number() OVER (PARTITION BY ${alike} ORDER BY at) AS place FROM nameless) l
    JOIN (
      SELECT *, row_number() OVER (PARTITION BY ${alike} ORDER BY effective_at) AS place FROM ledger_transfers t
      WHERE provider_account_id = $1 AND payment_id IN (SELECT payment_id FROM nameless)
        AND NOT EXISTS (SELECT FROM settlement_lines WHERE transfer_id = t.id)
        AND NOT EXISTS (SELECT FROM pending WHERE (kind, provider_id) = (t.kind, t.provider_id))) t USING (${alike}, place)
    WHERE (pending.key, pending.copy) = (l.key, l.copy)`;
}

export const HAS_NAMELESS = `SELECT FROM pending WHERE provider_id IS NULL AND ${IS_MOVEMENT} LIMIT 1`;

/** For lines that name only their charge: first by amount, then by order, and what is left may be a second copy. */
export const NAME_LINES = [
  nameInOrder('payment_id, kind, amount'),
  nameInOrder('payment_id, kind'),
  `UPDATE pending SET provider_id = t.provider_id
   FROM (${NAMELESS}) l JOIN ledger_transfers t USING (payment_id, kind, amount)
   WHERE t.provider_account_id = $1 AND (pending.key, pending.copy) = (l.key, l.copy)`,
];

/**
 * $2 whether the account is shared. Of a transfer's lines, one with its amount is taken as the true one.
 * A movement that the ledger has twice is the audit's to find, and here only its first transfer counts.
 */
export const JUDGE = `
  CREATE TEMPORARY TABLE judged AS
  SELECT *, verdict <> 'foreign' AND was IS DISTINCT FROM 'only_at_provider' AND (copy = 1 OR line_id IS NULL)
    AND currency IN ${sqlList(CURRENCIES)} AS is_to_book
  FROM (
    SELECT l.*, t.id AS transfer_id, CASE
        WHEN l.${IS_MOVEMENT} AND t.id IS NULL AND $2 AND ours.charge IS NULL THEN 'foreign'
        WHEN l.copy > 1 AND l.line_id IS NOT NULL THEN 'twice'
        WHEN l.kind = 'other' OR l.currency NOT IN ${sqlList(CURRENCIES)} THEN 'unknown'
        WHEN NOT l.${IS_MOVEMENT} THEN 'booked'
        WHEN t.id IS NULL THEN 'only_at_provider'
        WHEN settled.transfer_id IS NOT NULL OR row_number() OVER (
          PARTITION BY t.id ORDER BY l.moved <> ${SIGNED_AMOUNT}, l.copy, l.at) > 1 THEN 'twice'
        WHEN (l.moved, l.moved_currency) <> (${SIGNED_AMOUNT}, t.currency) THEN 'other_amount'
        ELSE 'matched' END AS verdict
    FROM pending l
    LEFT JOIN (
      SELECT DISTINCT ON (provider_id, kind) id, provider_id, kind, debit, amount, currency FROM ledger_transfers
      WHERE provider_account_id = $1 AND payment_id IS NOT NULL ORDER BY provider_id, kind, id) t USING (provider_id, kind)
    LEFT JOIN (
      SELECT DISTINCT provider_id AS charge FROM ledger_transfers
      WHERE $2 AND provider_account_id = $1 AND kind = 'charge') ours ON ours.charge = l.charge_provider_id
    LEFT JOIN (SELECT DISTINCT transfer_id FROM settlement_lines WHERE provider_account_id = $1) settled
      ON settled.transfer_id = t.id) lines`;

export const KEEP = `
  INSERT INTO settlement_lines (key, copy, provider_account_id, import_id, ${SAID}, transfer_id, verdict)
  SELECT key, copy, $1, import_id, ${SAID}, transfer_id, verdict FROM judged ORDER BY key, copy`;

/** $2 the import, $3 and $4 the period. */
export const COVER_PERIOD = `
  INSERT INTO settlement_periods (provider_account_id, import_id, starts_at, ends_at) VALUES ($1, $2, $3, $4)`;

/** $2 the import, $3 the longest gap in ms. A file covers the time between its lines, so one stray line covers nothing. */
export const COVER_FILE = `
  INSERT INTO settlement_periods (provider_account_id, import_id, starts_at, ends_at)
  SELECT $1, $2, first, CASE WHEN next - last <= $3 * interval '1 ms' THEN next ELSE last END
  FROM (SELECT min(at) AS first, max(at) AS last, lead(min(at)) OVER (ORDER BY min(at)) AS next
    FROM staged WHERE ${IS_MOVEMENT} GROUP BY (at AT TIME ZONE 'UTC')::date) days`;
