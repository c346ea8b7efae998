import { asText, streamCsv } from '@/lib/books/csv';
import { localTimes } from '@/lib/books/local-times';
import { type Currency, toDecimalString } from '@/lib/domain/money';
import { groupReference } from '@/lib/domain/reference';
import type { Database } from '@/lib/store/database';
import { binder, conditionOf, type ListFilter } from './list-filter';

const AMOUNTS = ['amount', 'amount_captured', 'amount_refunded', 'amount_reversed', 'amount_disputed'] as const;
/** Written by merchants, customers or providers. */
const TEXTS = [
  'merchant',
  'order_id',
  'description',
  'customer_email',
  'customer_phone',
  'card_brand',
  'card_last4',
  'bank_reference',
  'provider_id',
  'metadata',
] as const;
const COLUMNS = [
  'reference',
  'created_at',
  'status',
  'currency',
  ...AMOUNTS,
  ...TEXTS,
  'failure_code',
  'payment_id',
  'merchant_id',
];

type Row = Record<(typeof AMOUNTS)[number], string> &
  Record<(typeof TEXTS)[number], string | null> & {
    reference: string;
    created_at: Date;
    currency: Currency;
    time_zone: string;
  };

function toRecords(rows: Row[]): object[] {
  const local = localTimes();
  return rows.map((row) => ({
    ...row,
    ...Object.fromEntries(AMOUNTS.map((name) => [name, toDecimalString(BigInt(row[name]), row.currency)])),
    ...Object.fromEntries(TEXTS.map((name) => [name, asText(row[name])])),
    reference: groupReference(row.reference),
    created_at: local(row.created_at, row.time_zone).toISO(),
  }));
}

/** Every payment that the filter lets through, newest first, each with its live attempt or else its last. */
export function exportPayments(database: Database, filter: ListFilter): AsyncGenerator<Buffer> {
  const values: unknown[] = [];
  const text = `
    SELECT reference, p.created_at, p.status, currency, ${AMOUNTS}, m.name AS merchant, order_id, description,
      customer_email, customer_phone, nullif(metadata, '{}')::text AS metadata, p.id AS payment_id, merchant_id,
      time_zone, attempt.*
    FROM payments p JOIN merchants m ON m.id = p.merchant_id
    LEFT JOIN LATERAL (SELECT brand AS card_brand, last4 AS card_last4, bank_reference, provider_id, failure_code
      FROM operations WHERE payment_id = p.id AND kind = 'charge' ORDER BY status = 'failed', number DESC LIMIT 1
    ) attempt ON true
    WHERE ${conditionOf(filter, binder(values))} ORDER BY p.id DESC`;
  return streamCsv<Row>(database, { query: { text, values }, columns: COLUMNS, toRecords });
}
