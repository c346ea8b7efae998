import { DAMM_TABLE } from '@/lib/domain/reference';

/** Coprime with the 9e10 references that there are, so that no two rows draw the same one. */
const REFERENCE_STRIDE = 55_623_058_987;

/** A number from 0 up to `size`, the same for the same row and name. */
const draw = (name: string, size: number) =>
  `((hashint8extended(n, hashtext('${name}')) >> 1 & 4611686018427387903) % ${size})`;

/** An id as `idAt` makes it. */
export const idAt = (prefix: string, time: string, seed: string) =>
  `'${prefix}_' || lpad(to_hex((extract(epoch FROM ${time}) * 1000)::bigint), 11, '0') || left(md5('${prefix}' || ${seed}), 17)`;

function checkDigit(digits: string): string {
  let interim = '0';
  for (let at = 0; at < 11; at++) {
    interim = `(get_byte('${DAMM_TABLE}'::bytea, ${interim} * 10 + get_byte(${digits}::bytea, ${at}) - 48) - 48)`;
  }
  return interim;
}

/**
 * One row for each payment, with all that is decided about it. $1 is the merchant, $2 its provider account, $3 the
 * count, and $4 how many payments there are already.
 */
export const PLAN = `
  WITH drawn AS MATERIALIZED (
    SELECT n, md5(n::text) AS hash,
      date_trunc('milliseconds', now() - interval '1 minute' - interval '365 days' * (1 - (n - $4) / $3::float8)) AS at,
      (10000000000 + (n::numeric * ${REFERENCE_STRIDE}) % 90000000000)::text AS digits,
      ${draw('status', 1000)} AS fate, ${draw('after', 1000)} AS sequel, ${draw('network', 1000)} AS weather,
      ${draw('currency', 1000)} AS money, ${draw('customer', 1_000_000_000)} % ($3 / 3 + 1) AS customer,
      $3 + $4 - n AS from_end
    FROM generate_series($4::bigint + 1, $4 + $3::bigint) n),
  decided AS MATERIALIZED (
    SELECT *, ${idAt('pay', 'at', 'hash')} AS id, ${idAt('op', 'at', 'hash')} AS operation_id,
      ${idAt('req', 'at', 'hash')} AS request_id, digits || ${checkDigit('digits')} AS reference,
      CASE WHEN from_end < 40 AND from_end % 8 = 1 THEN 'verifying' WHEN from_end < 40 AND from_end % 8 = 2 THEN 'open'
        WHEN fate < 850 THEN 'succeeded' WHEN fate < 930 THEN 'failed' WHEN fate < 990 THEN 'expired' ELSE 'canceled' END AS status,
      CASE WHEN money < 800 THEN 'SAR' WHEN money < 920 THEN 'AED' WHEN money < 998 THEN 'KWD' ELSE 'USD' END AS currency,
      (1 + ${draw('size', 30)}) * (1 + ${draw('price', 40)}) * 50 AS amount,
      CASE WHEN weather < 20 THEN interval '300 milliseconds' * power(1.6, ${draw('wait', 20)} * ${draw('luck', 100)} / 100)::int END AS verified_in
    FROM drawn)
  SELECT n, hash, id, operation_id, request_id, reference, status, currency, amount, at, verified_in,
    $1::text AS merchant_id, $2::text AS provider_account_id, hash::uuid::text AS key,
    status IN ('succeeded', 'failed', 'verifying') AS is_charged,
    status NOT IN ('open', 'verifying') AS is_final,
    CASE WHEN status IN ('expired', 'canceled') THEN at + interval '1 minute'
      ELSE least(at + interval '400 milliseconds' + coalesce(verified_in, '0'), now()) END AS ended_at,
    CASE WHEN status IN ('succeeded', 'failed') THEN 'ch_' || left(hash, 24) END AS provider_id,
    CASE WHEN status = 'succeeded' THEN ${idAt('lt', 'at', 'hash')} END AS ledger_id,
    CASE WHEN status = 'succeeded' THEN (100000000000 + ${draw('bank', 900_000_000_000)})::text END AS bank_reference,
    CASE WHEN status = 'succeeded' AND sequel < 30 THEN amount / (1 + sequel % 2) ELSE 0 END AS refunded,
    status = 'succeeded' AND sequel BETWEEN 30 AND 31 AS is_disputed,
    from_end < 20000 AS is_recent, least(at + interval '2 days', now()) AS sequel_at,
    weather BETWEEN 10 AND 39 AS is_replayed,
    CASE WHEN n % 10 > 0 THEN 'ORD-' || 1000000 + n END AS order_id,
    lpad((customer * 7919 % 10000)::text, 4, '0') AS last4,
    CASE WHEN customer % 10 < 7 THEN 'customer' || customer || '@example.com' END AS email,
    CASE WHEN customer % 2 = 0
      THEN (ARRAY['+9665', '05', '009665'])[1 + n % 3] || lpad((customer * 48271 % 100000000)::text, 8, '0') END AS phone
  FROM decided`;
