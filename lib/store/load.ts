import type { KeyRecord, RequestKey } from '@/lib/domain/decision';
import type { Payment } from '@/lib/domain/payment';
import { batched } from './batched';
import type { Database } from './database';
import { reviver, rowAsJson } from './rows';
import { READS, sharedQuery } from './shared-query';
import { CASES, OPERATIONS, PAYMENTS } from './tables';

export type PaymentSelector = { id: string } | { token: string } | { reference: string } | { operationId: string };

export interface Loaders {
  loadPayment(selector: PaymentSelector): Promise<Payment | null>;
  findKey(key: RequestKey): Promise<KeyRecord | null>;
  /** The id of the order's payment that is live or paid. */
  findOrderPayment(order: { merchantId: string; orderId: string }): Promise<string | null>;
}

/** What ids, tokens and references are made of. Anything else could fail the batch that it joined. */
const IDENTIFIER = /^\w{1,100}$/;

function children(row: string, table: string, order: string): string {
  return `(SELECT coalesce(json_agg(${row} ORDER BY ${order}), '[]') FROM ${table} WHERE payment_id = payments.id)`;
}

// One statement, so a payment and its children come from one snapshot.
const WHOLE_PAYMENT = rowAsJson(PAYMENTS, {
  // Each kind counts from one, so numbers tie. A charge goes before what acts on it.
  operations: children(rowAsJson(OPERATIONS), 'operations', 'number, charge_id NULLS FIRST, kind'),
  cases: children(rowAsJson(CASES), 'cases', 'id'),
  booked: children("json_build_object('cause', cause, 'amount', amount)", 'ledger_transfers', 'cause'),
});

const revive = { payment: reviver(PAYMENTS), operation: reviver(OPERATIONS), case: reviver(CASES) };

type UniqueField = 'id' | 'token' | 'reference';

/** In no order. The rows need no checking, because only `commit` writes them and it is given domain values. */
export async function readPayments({ pool }: Database, field: UniqueField, values: string[]): Promise<Payment[]> {
  const sql = `SELECT ${WHOLE_PAYMENT} AS payment FROM payments WHERE ${field} = ANY ($1)`;
  const { rows } = await pool.query<{ payment: Payment }>(sql, [values]);
  return rows.map(({ payment }) => {
    revive.payment(payment);
    payment.operations.forEach(revive.operation);
    payment.cases.forEach(revive.case);
    return payment;
  });
}

function paymentsBy(database: Database, field: UniqueField): (value: string) => Promise<Payment | null> {
  return batched(async (values: string[]) => {
    const payments = await readPayments(database, field, [...new Set(values)]);
    const found = new Map(payments.map((payment) => [payment[field], payment]));
    return values.map((value) => found.get(value) ?? null);
  }, READS);
}

export function createLoaders(database: Database): Loaders {
  const by = {
    id: paymentsBy(database, 'id'),
    token: paymentsBy(database, 'token'),
    reference: paymentsBy(database, 'reference'),
  };
  const keys = sharedQuery<KeyRecord>(
    database,
    `SELECT n, key, scope, fingerprint, refusal,
            payment_id AS "paymentId", operation_id AS "operationId", created_at AS "createdAt"
     FROM unnest($1::text[], $2::text[]) WITH ORDINALITY AS asked (key, scope, n)
     JOIN idempotency_keys USING (key, scope)`,
  );
  const orders = sharedQuery<{ id: string }>(
    database,
    `SELECT n, id
     FROM unnest($1::text[], $2::text[]) WITH ORDINALITY AS asked (order_id, merchant_id, n)
     JOIN payments USING (order_id, merchant_id)
     WHERE status NOT IN ('failed', 'canceled', 'expired')`,
  );

  return {
    async loadPayment(selector): Promise<Payment | null> {
      const [[field, value]] = Object.entries(selector) as [['operationId' | keyof typeof by, string]];
      if (!IDENTIFIER.test(value)) return null;
      if (field !== 'operationId') return by[field](value);
      const operation = await database.prisma.operation.findUnique({
        where: { id: value },
        select: { paymentId: true },
      });
      return operation && by.id(operation.paymentId);
    },
    findKey: ({ key, scope }) => keys([key, scope]),
    findOrderPayment: async ({ orderId, merchantId }) => (await orders([orderId, merchantId]))?.id ?? null,
  };
}
