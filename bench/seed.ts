import { onOwnConnection } from '@/lib/books/connection';
import { updateTallies } from '@/lib/books/tallies/update';
import { openDatabase } from '@/lib/store/database';
import { idAt, PLAN } from './seed-plan';

interface Seed {
  merchantId: string;
  providerAccountId: string;
  count: number;
}

/** Nothing that is seeded falls due, because no provider has heard of it. */
const NEVER = `now() + interval '10 years'`;
const REFUND = {
  id: idAt('op', 'at', `hash || 'refund'`),
  key: `key || '-refund'`,
  providerId: `'re_' || left(hash, 24)`,
};
const DISPUTE_ID = `'dp_' || left(hash, 24)`;
const CAPTURED = `CASE status WHEN 'succeeded' THEN amount ELSE 0 END`;
const CHARGE = `'{"kind": "charge", "number": 1}'::jsonb`;
const WAS_VERIFYING = `(is_charged AND verified_in IS NOT NULL OR status = 'verifying')`;

const PAYMENTS = `
  INSERT INTO payments (id, merchant_id, provider_account_id, reference, token, key_seed, version, status, flow, capture,
    amount, currency, amount_captured, amount_refunded, amount_disputed, disputes, close_as, order_id, description, items,
    metadata, customer_email, customer_phone, locale, expires_at, created_at, updated_at)
  SELECT id, merchant_id, provider_account_id, reference, 't' || substr(id, 4) || left(md5(id), 28), md5(key) || left(md5(hash), 24),
    2, status, CASE WHEN is_charged THEN 'direct' ELSE 'checkout' END, 'automatic', amount, currency, ${CAPTURED}, refunded,
    CASE WHEN is_disputed THEN amount ELSE 0 END,
    CASE WHEN is_disputed THEN jsonb_build_array(jsonb_build_object('providerId', ${DISPUTE_ID}, 'amount', amount,
      'status', CASE WHEN is_recent THEN 'open' ELSE 'lost' END)) ELSE '[]' END,
    CASE WHEN status IN ('expired', 'canceled') THEN status END, order_id,
    (ARRAY['Coffee beans', 'قهوة عربية', 'Monthly plan', 'اشتراك شهري'])[1 + n % 4], '[]', '{}', email, phone,
    (ARRAY['ar', 'en'])[1 + n % 2], at + interval '1 hour', at, ended_at
  FROM seed_plan`;

const OPERATIONS = `
  INSERT INTO operations (id, payment_id, kind, number, charge_id, status, revision, amount, amount_taken, idempotency_key,
    provider_key, provider_id, source, method, sends, send_state, send_ends_at, action_released, failure_code, hold_possible,
    brand, last4, bank_reference, next_check_at, created_at, resolved_at)
  SELECT operation_id, id, 'charge', 1, NULL, status, 2, amount, ${CAPTURED}, key, md5(operation_id), provider_id,
    'tok_' || right(hash, 24), 'card', 1, 'ended', ended_at, false, CASE status WHEN 'failed' THEN 'card_declined' END, false,
    CASE WHEN is_final THEN (ARRAY['mada', 'visa', 'mastercard'])[1 + last4::int % 3] END, CASE WHEN is_final THEN last4 END,
    bank_reference, CASE WHEN NOT is_final THEN ${NEVER} END, at, CASE WHEN is_final THEN ended_at END
  FROM seed_plan WHERE is_charged
  UNION ALL
  SELECT ${REFUND.id}, id, 'refund', 1, operation_id, 'succeeded', 2, refunded, 0, ${REFUND.key}, md5(${REFUND.key}),
    ${REFUND.providerId}, NULL, NULL, 1, 'ended', sequel_at, false, NULL, false, NULL, NULL, NULL, NULL, sequel_at, sequel_at
  FROM seed_plan WHERE refunded > 0`;

const EVENTS = `
  INSERT INTO events (payment_id, type, at, actor, request_id, idempotency_key, operation_id, provider_id, ledger_id, detail)
  SELECT id, type, happened_at, CASE WHEN request IS NULL THEN 'worker' ELSE 'merchant' END, request, key, operation,
    CASE WHEN type IN ('operation.succeeded', 'operation.failed') THEN provider_id END,
    CASE WHEN type = 'operation.succeeded' THEN ledger_id END, detail
  FROM seed_plan, LATERAL (
    SELECT 'payment.created', at, request_id, NULL, jsonb_build_object('amount', amount, 'currency', currency)
    UNION ALL SELECT 'operation.started', at, request_id, operation_id, ${CHARGE} || jsonb_build_object('amount', amount)
      WHERE is_charged
    UNION ALL SELECT 'operation.answered', at, request_id, operation_id, ${CHARGE} || '{"call": "send", "outcome": "unknown"}'
      WHERE ${WAS_VERIFYING}
    UNION ALL SELECT 'payment.status_changed', at, request_id, NULL, '{"from": "processing", "to": "verifying"}'
      WHERE ${WAS_VERIFYING}
    UNION ALL SELECT 'operation.succeeded', ended_at, request_id, operation_id,
      ${CHARGE} || jsonb_build_object('call', 'send', 'amount', amount) WHERE status = 'succeeded'
    UNION ALL SELECT 'operation.failed', ended_at, request_id, operation_id, ${CHARGE} || '{"code": "card_declined"}'
      WHERE status = 'failed'
    UNION ALL SELECT 'payment.status_changed', ended_at, CASE WHEN is_charged THEN request_id END, NULL, jsonb_build_object(
      'from', CASE WHEN ${WAS_VERIFYING} THEN 'verifying' WHEN is_charged THEN 'processing' ELSE 'open' END, 'to', status)
      WHERE is_final
    UNION ALL SELECT 'request.replayed', ended_at, ${idAt('req', 'ended_at', 'key')}, NULL, '{}' WHERE is_replayed
  ) AS event (type, happened_at, request, operation, detail)`;

const TRANSFERS = `
  INSERT INTO ledger_transfers (id, merchant_id, provider_account_id, payment_id, cause, kind, provider_id, debit, credit,
    amount, currency, effective_at, recorded_at)
  SELECT transfer, merchant_id, provider_account_id, id, kind || ':' || moved, kind, moved, debit, credit, sum, currency,
    moved_at, moved_at
  FROM seed_plan, LATERAL (
    SELECT ledger_id, 'charge', provider_id, 'provider_balance', 'sales', amount, ended_at
    UNION ALL SELECT ${idAt('lt', 'sequel_at', 'key')}, 'refund', ${REFUND.providerId}, 'refunds', 'provider_balance',
      refunded, sequel_at WHERE refunded > 0
    UNION ALL SELECT ${idAt('lt', 'sequel_at', 'key')}, 'dispute', ${DISPUTE_ID}, 'disputes', 'provider_balance',
      amount, sequel_at WHERE is_disputed
  ) AS movement (transfer, kind, moved, debit, credit, sum, moved_at)
  WHERE status = 'succeeded'`;

const KEYS = `
  INSERT INTO idempotency_keys (key, scope, fingerprint, payment_id, operation_id, created_at)
  SELECT key, merchant_id, hash || hash, id, CASE WHEN is_charged THEN operation_id END, at FROM seed_plan
  UNION ALL
  SELECT ${REFUND.key}, merchant_id, hash || hash, id, ${REFUND.id}, sequel_at FROM seed_plan WHERE refunded > 0`;

const MERCHANT_EVENTS = `
  INSERT INTO merchant_events (id, merchant_id, payment_id, type, data, created_at)
  SELECT ${idAt('evt', 'ended_at', 'hash')}, merchant_id, id, 'payment.' || status,
    '{"attempt": null, "refund": null, "dispute": null, "failure": null}' || jsonb_build_object('amount', amount, 'payment',
      '{"metadata": {}, "version": 2, "amount_refunded": 0, "amount_reversed": 0, "amount_disputed": 0, "failure": null}'
      || jsonb_build_object('id', id, 'reference', reference, 'order_id', order_id, 'status', status, 'amount', amount,
        'currency', currency, 'amount_captured', ${CAPTURED})),
    ended_at
  FROM seed_plan WHERE is_final`;

const CASES = `
  INSERT INTO cases (id, merchant_id, payment_id, operation_id, kind, subject, detail, owner, opened_at, alerted_at,
    resolved_at, resolution)
  SELECT ${idAt('case', 'sequel_at', 'hash')}, merchant_id, id, operation_id, 'dispute', operation_id || ' ' || ${DISPUTE_ID},
    jsonb_build_object('amount', amount), 'owner@example.com', sequel_at, sequel_at,
    CASE WHEN NOT is_recent THEN sequel_at END, CASE WHEN NOT is_recent THEN 'lost' END
  FROM seed_plan WHERE is_disputed`;

/**
 * Adds a year of payments with their operations, timelines, ledger, keys, events and cases, and counts them for the
 * overview. No provider knows of them, so an audit of their account finds them all. It needs a superuser.
 */
export async function seedPayments(databaseUrl: string, { merchantId, providerAccountId, count }: Seed): Promise<void> {
  const database = openDatabase(databaseUrl);
  const run = (sql: string, values?: unknown[]) =>
    onOwnConnection(database, async (client) => {
      // With foreign keys unchecked, the tables can be filled side by side.
      await client.query('SET session_replication_role = replica; SET synchronous_commit = off; SET jit = off');
      return client.query(sql, values);
    });
  try {
    const [{ existing }] = (await run('SELECT count(*) AS existing FROM payments')).rows;
    await run(`CREATE UNLOGGED TABLE seed_plan AS ${PLAN}`, [merchantId, providerAccountId, count, existing]);
    await Promise.all([PAYMENTS, OPERATIONS, EVENTS, TRANSFERS, KEYS, MERCHANT_EVENTS, CASES].map((sql) => run(sql)));
    await run('DROP TABLE seed_plan');
    await run('VACUUM ANALYZE');
    await updateTallies(database);
    await run('VACUUM ANALYZE daily_tallies, balance_tallies');
  } finally {
    await database.pool.end();
  }
}
