// The comparison runs in PostgreSQL, which spills to disk, so the audit's own memory does not grow with the books.

export const CREATE_TABLES = `
  CREATE TEMPORARY TABLE audit_movements (kind text, provider_id text, amount bigint, currency text,
    at timestamptz, charge_provider_id text, reference text, operation_id text);
  CREATE TEMPORARY TABLE audit_lines (id bigserial PRIMARY KEY, kind text, payment_id text, reference text,
    subject text, provider_id text, provider text, ledger text, payment text)`;

export const ADD_MOVEMENTS = `
  INSERT INTO audit_movements SELECT * FROM json_to_recordset($1) AS given (kind text, "providerId" text, amount bigint,
    currency text, at timestamptz, "chargeProviderId" text, reference text, "operationId" text)`;

/** Every movement and transfer of the period that has no equal on the other side. An adjustment never has one. */
const UNPAIRED = `
  SELECT kind, provider_id, m.at, m.charge_provider_id, m.operation_id, coalesce(t.reference, m.reference) AS reference,
    t.payment_id, t.recorded_at, t.created_at, t.copies,
    m.amount || ' ' || m.currency AS provider, t.amount || ' ' || t.currency AS ledger
  FROM (SELECT DISTINCT ON (kind, provider_id) * FROM audit_movements) m
  FULL JOIN (
    SELECT t.kind, t.provider_id, t.payment_id, t.amount, t.currency, t.recorded_at, p.reference, p.created_at,
      count(*) OVER (PARTITION BY t.kind, t.provider_id) AS copies
    FROM ledger_transfers t JOIN payments p ON p.id = t.payment_id
    WHERE p.provider_account_id = $1 AND t.recorded_at >= $3 AND t.kind <> 'adjustment') t USING (kind, provider_id)
  WHERE (m.at >= $2 OR t.recorded_at >= $2)
    AND ((m.amount, m.currency) IS DISTINCT FROM (t.amount, t.currency) OR t.copies > 1)`;

/** The payment that an unbooked movement belongs to, by any name that the provider gives it. */
const OWNER = `
  SELECT id, reference FROM payments
  WHERE u.payment_id IS NULL AND provider_account_id = $1 AND id = ANY (ARRAY (
    SELECT payment_id FROM operations WHERE provider_id = u.charge_provider_id
    UNION ALL SELECT payment_id FROM operations WHERE id = u.operation_id
    UNION ALL SELECT id FROM payments WHERE reference = u.reference))
  LIMIT 1`;

/** What that payment's operations say of it. One whose provider's id we have not learned may be any of its kind. */
const EXPLANATION = `
  SELECT count(*) > 0 AS is_asked_for,
    bool_or(status IN ('processing', 'requires_action', 'verifying')) AS is_awaited,
    bool_or(status = 'succeeded' OR amount_taken > 0) AS is_recorded
  FROM operations o
  WHERE o.payment_id = owner.id AND (
    o.kind = u.kind AND (o.provider_id = u.provider_id
      OR o.provider_id IS NULL AND o.sends > 0 AND (u.kind <> 'charge' OR o.id = coalesce(u.operation_id, o.id)))
    OR o.kind = 'capture' AND u.kind = 'charge' AND o.charge_id IN (
      SELECT id FROM operations WHERE provider_id = u.provider_id))`;

/**
 * $1 the account, $2 the period's start, $3 how far back the ledger is read, $4 when the audit began,
 * $5 from when a movement is fresh, $6 whether the account is shared, $7 before when an unknown outcome is overdue.
 * It is one statement so that the ledger and the operations are seen at one moment.
 */
export const COMPARE_MOVEMENTS = `
  INSERT INTO audit_lines (kind, payment_id, reference, subject, provider_id, provider, ledger)
  SELECT CASE
      WHEN u.copies > 1 THEN 'booked_twice'
      WHEN u.provider IS NOT NULL AND u.ledger IS NOT NULL THEN 'amount_differs'
      WHEN u.recorded_at >= $4 THEN 'unsettled'
      -- The provider's list may lag, and an older payment's money may have moved before the list begins.
      WHEN u.ledger IS NOT NULL AND (u.recorded_at >= $5 OR u.created_at < $2) THEN 'unlisted'
      WHEN u.ledger IS NOT NULL THEN 'missing_at_provider'
      WHEN owner.id IS NULL THEN CASE WHEN $6 THEN 'foreign' ELSE 'unknown_movement' END
      WHEN e.is_awaited AND u.at >= $7 THEN 'unsettled'
      WHEN u.kind = 'charge' AND NOT e.is_asked_for THEN 'extra_charge'
      -- It was done without us, and its webhook may be on the way.
      WHEN u.at >= $5 AND e.is_recorded IS NOT TRUE THEN 'unsettled'
      ELSE 'missing_in_ledger' END,
    coalesce(u.payment_id, owner.id), coalesce(owner.reference, u.reference), u.kind, u.provider_id, u.provider, u.ledger
  FROM (${UNPAIRED}) u LEFT JOIN LATERAL (${OWNER}) owner ON true LEFT JOIN LATERAL (${EXPLANATION}) e ON true`;

/** $1 the account, $2 the period's start, $3 its merchant, $4 the lowest id that a payment made since can have. */
export const CHOOSE_PAYMENTS = `
  CREATE TEMPORARY TABLE audit_payments AS
  SELECT id FROM payments WHERE merchant_id = $3 AND id >= $4 AND provider_account_id = $1
  UNION ALL SELECT id FROM payments WHERE id < $4 AND provider_account_id = $1 AND id IN (
    SELECT payment_id FROM ledger_transfers WHERE recorded_at >= $2 UNION ALL SELECT payment_id FROM audit_lines)`;

function netCredit(account: string): string {
  return `coalesce(sum(t.amount * ((t.credit = '${account}')::int - (t.debit = '${account}')::int)), 0)`;
}

/** Late money is booked against suspense, and so counts towards none of a payment's amounts. */
export const COMPARE_PAYMENTS = `
  INSERT INTO audit_lines (kind, reference, subject, ledger, payment)
  SELECT c.kind, reference, c.subject, c.ledger, c.payment
  FROM (
    SELECT p.id, ${netCredit('sales')} AS captured, -${netCredit('refunds')} AS refunded,
      -${netCredit('reversals')} AS reversed, -${netCredit('disputes')} AS disputed,
      count(*) FILTER (WHERE t.credit = 'sales') AS sales, min(t.currency) AS first_currency, max(t.currency) AS last_currency
    FROM audit_payments p LEFT JOIN ledger_transfers t ON t.payment_id = p.id GROUP BY p.id) books
  JOIN payments USING (id), LATERAL (VALUES
    ('payment_differs', 'amount_captured', captured::text, amount_captured::text, captured <> amount_captured),
    ('payment_differs', 'amount_refunded', refunded::text, amount_refunded::text, refunded <> amount_refunded),
    ('payment_differs', 'amount_reversed', reversed::text, amount_reversed::text, reversed <> amount_reversed),
    ('payment_differs', 'amount_disputed', disputed::text, amount_disputed::text, disputed <> amount_disputed),
    ('payment_differs', 'amount', captured::text, amount::text,
      sales = 1 AND (captured > amount OR captured < amount AND capture = 'automatic')),
    ('payment_differs', 'currency', coalesce(nullif(first_currency, currency), last_currency), currency,
      first_currency <> currency OR last_currency <> currency),
    ('paid_twice', 'the payment', captured::text, amount::text, sales > 1)
  ) AS c (kind, subject, ledger, payment, is_wrong)
  WHERE c.is_wrong`;

/** A key stands for one operation, so a second that moved money under it is not the one that its record names. */
export const COMPARE_KEYS = `
  INSERT INTO audit_lines (kind, reference, subject, provider_id)
  SELECT 'key_reused', p.reference, o.kind, o.provider_id
  FROM audit_payments JOIN payments p USING (id) JOIN operations o ON o.payment_id = p.id
  WHERE o.status = 'succeeded' AND o.kind <> 'void' AND o.idempotency_key IS NOT NULL
    AND NOT EXISTS (SELECT FROM idempotency_keys k WHERE k.key = o.idempotency_key AND k.operation_id = o.id)`;

/** $1 the last id seen, $2 how many. */
export const NEXT_UNLISTED = `
  SELECT id, subject, provider_id AS "providerId", ledger, ARRAY (
    SELECT provider_id FROM operations WHERE payment_id = l.payment_id AND kind = 'charge' AND amount_taken > 0) AS charges
  FROM audit_lines l WHERE kind = 'unlisted' AND id > $1 ORDER BY id LIMIT $2`;

/** $1 the line, $2 what the provider has for it, if anything. */
export const SETTLE_UNLISTED = `
  UPDATE audit_lines SET provider = $2::text, kind = CASE
    WHEN $2 IS NULL THEN 'missing_at_provider' WHEN $2 = ledger THEN 'agreed' ELSE 'amount_differs' END
  WHERE id = $1`;

/** $1 the kinds, $2 how many. */
export const LIST_LINES = `
  SELECT (SELECT count(*)::int FROM audit_lines WHERE kind = ANY ($1)) AS count, ARRAY (
    SELECT json_build_object('kind', kind, 'reference', reference, 'subject', subject, 'providerId', provider_id,
      'provider', provider, 'ledger', ledger, 'payment', payment)
    FROM audit_lines WHERE kind = ANY ($1) ORDER BY reference, id LIMIT $2) AS listed`;
