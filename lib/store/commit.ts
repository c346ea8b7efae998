import type { DatabaseError, Pool } from 'pg';
import type { Changes } from '@/lib/domain/decision';
import { batched } from './batched';
import { insertJobs } from './jobs';
import { merchantEventsOf } from './merchant-events';
import { CUSTOMER_MAIL, MERCHANT_WEBHOOK } from './queues';
import { packRows, writeRows } from './rows';
import { CASES, EVENTS, KEYS, MERCHANT_EVENTS, OPERATIONS, PAYMENTS, type Table, TRANSFERS } from './tables';

/** `lost` means that nothing was written, because another commit took the version, the key or the order. */
export type CommitResult = 'committed' | 'lost';

/** If this throws, the changes may or may not have been written. */
export type Commit = (changes: Changes) => Promise<CommitResult>;

const MAX_BATCH = 200;
/** While one batch waits for the disk, the other is on its way. */
const MAX_RUNNING = 2;

const UNIQUE_VIOLATION = '23505';
const DEADLOCK = '40P01';
/** SQLSTATE classes that blame a statement's data, and so mean that it was rolled back. */
const ROLLED_BACK = /^(22|23|40|54|P0)/;

const OF_WINNERS = '"paymentId" IN (SELECT id FROM winners)';

// A delivery for each endpoint that wants the event, and an email for a notice whose customer gave an address.
const JOBS_OF_ANNOUNCED = `
  SELECT gen_random_uuid(), '${MERCHANT_WEBHOOK.name}', context || jsonb_build_object('endpointId', e.id), e.id
  FROM announced JOIN webhook_endpoints e USING (merchant_id)
  WHERE e.event_types = '{}' OR type = ANY (e.event_types)
  UNION ALL
  SELECT gen_random_uuid(), '${CUSTOMER_MAIL.name}', context, NULL
  FROM announced WHERE notice IS NOT NULL AND payment_id IN (SELECT id FROM moved WHERE customer_email IS NOT NULL)`;

function announce(rows: string): string {
  return `announced AS (${writeRows(MERCHANT_EVENTS, rows, OF_WINNERS)} RETURNING merchant_id, payment_id, type, notice,
    jsonb_build_object('eventId', id, 'merchantId', merchant_id, 'paymentId', payment_id) AS context),
  enqueued AS (${insertJobs(JOBS_OF_ANNOUNCED)})`;
}

/** The rows that go with a payment. */
interface Part {
  /** Null if the batch has none. */
  pack(batch: Changes[]): string | null;
  /** Its share of the statement, given the parameter that holds its rows. */
  sql(rows: string): string;
}

function part<Row>(
  table: Table<Row>,
  rowsOf: (changes: Changes) => Row[],
  sql = (rows: string): string => `wrote_${table.name} AS (${writeRows(table, rows, OF_WINNERS)})`,
): Part {
  function pack(batch: Changes[]): string | null {
    const rows = batch.flatMap(rowsOf);
    return rows.length > 0 ? packRows(table, rows) : null;
  }
  return { pack, sql };
}

const PARTS: Part[] = [
  part(OPERATIONS, ({ operations }) => operations),
  part(EVENTS, ({ events }) => events),
  part(TRANSFERS, ({ transfers }) => transfers),
  part(KEYS, ({ key }) => (key ? [key] : [])),
  part(CASES, ({ cases }) => cases),
  part(MERCHANT_EVENTS, merchantEventsOf, announce),
];

const statements = new Map<string, string>();

// One statement is one transaction, one round trip and one flush for the whole batch. It reaches
// every row by upsert, so no plan made while the tables were small can turn into a scan later.
function statementOf(parts: Part[]): { name: string; text: string } {
  const name = `commit ${parts.map((one) => PARTS.indexOf(one))}`;
  const text =
    statements.get(name) ??
    `WITH ${[
      `moved AS (${writeRows(PAYMENTS, '$1', 'true')} WHERE payments.version = excluded.version - 1
        RETURNING id, customer_email)`,
      'winners AS (SELECT id FROM moved UNION ALL SELECT unnest($2::text[]))',
      ...parts.map(({ sql }, index) => sql(`$${index + 3}`)),
    ]} SELECT id FROM winners`;
  statements.set(name, text);
  return { name, text };
}

async function writeBatch(pool: Pool, batch: Changes[]): Promise<CommitResult[]> {
  // Every batch locks payments in the order of their ids, so two of them cannot wait for each other.
  const sorted = batch.toSorted((a, b) => (a.paymentId < b.paymentId ? -1 : 1));
  // Opening a table costs more than a row does, so the statement names only those that it writes.
  const written = PARTS.map((one) => ({ one, rows: one.pack(sorted) })).filter(({ rows }) => rows);
  const { rows } = await pool.query<{ id: string }>(statementOf(written.map(({ one }) => one)), [
    packRows(
      PAYMENTS,
      sorted.flatMap(({ payment }) => payment ?? []),
    ),
    sorted.filter(({ payment }) => !payment).map(({ paymentId }) => paymentId),
    ...written.map(({ rows }) => rows),
  ]);
  const winners = new Set(rows.map((row) => row.id));
  return batch.map(({ paymentId }) => (winners.has(paymentId) ? 'committed' : 'lost'));
}

/** A change that the database refuses takes its batch down with it. Halving finds it, and frees the rest. */
async function writeOrSplit(pool: Pool, batch: Changes[]): Promise<(CommitResult | Promise<CommitResult>)[]> {
  try {
    return await writeBatch(pool, batch);
  } catch (error) {
    const { code = '' } = error as DatabaseError;
    if (!ROLLED_BACK.test(code)) throw error;
    if (batch.length === 1) {
      if (code === UNIQUE_VIOLATION || code === DEADLOCK) return ['lost'];
      throw error;
    }
    const middle = batch.length >> 1;
    return [batch.slice(0, middle), batch.slice(middle)].flatMap((half) => {
      const results = writeOrSplit(pool, half);
      return half.map((_, index) => results.then((all) => all[index] as CommitResult));
    });
  }
}

function claims({ paymentId, payment, key }: Changes): string[] {
  const names = [paymentId];
  if (key) names.push(`key ${key.scope} ${key.key}`);
  if (payment?.orderId) names.push(`order ${payment.merchantId} ${payment.orderId}`);
  return names;
}

export function createCommit(pool: Pool): Commit {
  return batched((batch: Changes[]) => writeOrSplit(pool, batch), {
    maxSize: MAX_BATCH,
    maxRunning: MAX_RUNNING,
    claims,
  });
}
