import { type Currency, toDecimalString } from '@/lib/domain/money';
import { groupReference } from '@/lib/domain/reference';
import type { Database } from '@/lib/store/database';
import { asText, streamCsv } from '../csv';
import { localTimes } from '../local-times';
import { LINE_OF_TRANSFER } from './lines';
import type { Period } from './period';
import { POSTED, postedValues } from './posted';

const COLUMNS = [
  'posted_on',
  'line',
  'debit',
  'credit',
  'amount',
  'currency',
  'reference',
  'order_id',
  'effective_at',
  'recorded_at',
  'kind',
  'ledger_id',
  'payment_id',
  'provider_account_id',
  'provider_id',
  'case_id',
  'adjusted_by',
  'reason',
];

const JOURNAL = `
  SELECT posted_at, line, debit, credit, t.amount, t.currency, reference, order_id, effective_at, recorded_at, t.kind,
    t.id AS ledger_id, t.payment_id, t.provider_account_id, provider_id,
    c.id AS case_id, resolved_by AS adjusted_by, resolution AS reason
  FROM (SELECT *, ${LINE_OF_TRANSFER} AS line FROM (${POSTED}) posted WHERE posted_at >= $2) t
  LEFT JOIN payments p ON p.id = t.payment_id
  LEFT JOIN cases c ON t.kind = 'adjustment' AND t.cause = c.id
  ORDER BY posted_at, t.id`;

interface Row {
  posted_at: Date;
  effective_at: Date;
  recorded_at: Date;
  amount: string;
  currency: Currency;
  reference: string | null;
  order_id: string | null;
  provider_id: string | null;
  reason: string | null;
}

function toRecords(rows: Row[], timeZone: string): object[] {
  const inZone = localTimes();
  const local = (time: Date): string => String(inZone(time, timeZone).toISO());
  return rows.map((row) => ({
    ...row,
    posted_on: local(row.posted_at).split('T')[0],
    amount: toDecimalString(BigInt(row.amount), row.currency),
    // In groups, or a spreadsheet would make a number of it and drop its leading zeros.
    reference: row.reference && groupReference(row.reference),
    order_id: asText(row.order_id),
    provider_id: asText(row.provider_id),
    reason: asText(row.reason),
    effective_at: local(row.effective_at),
    recorded_at: local(row.recorded_at),
  }));
}

/** The transfers behind a statement's lines, as pieces of CSV. */
export function journal(database: Database, merchantId: string, period: Period): AsyncGenerator<Buffer> {
  return streamCsv<Row>(database, {
    query: { text: JOURNAL, values: postedValues(merchantId, period) },
    columns: COLUMNS,
    toRecords: (rows) => toRecords(rows, period.timeZone),
  });
}
