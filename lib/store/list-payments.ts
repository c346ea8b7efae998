import type { Payment } from '@/lib/domain/payment';
import type { PaymentStatus } from '@/lib/domain/status';
import type { Database } from './database';
import { readPayments } from './load';
import { type PageOf, pageOf } from './page';

export interface PaymentFilter {
  merchantId: string;
  orderId?: string;
  idempotencyKey?: string;
  status?: PaymentStatus;
  before?: string;
  limit: number;
}

/** Newest first. */
export async function listPayments(database: Database, filter: PaymentFilter): Promise<PageOf<Payment>> {
  const { merchantId, orderId, idempotencyKey, status, before, limit } = filter;
  // A refused key points at the payment that stood in its way, which it did not make.
  const keys =
    idempotencyKey === undefined ? undefined : { some: { key: idempotencyKey, scope: merchantId, refusal: null } };
  const rows = await database.prisma.payment.findMany({
    where: { merchantId, orderId, status, keys, id: { lt: before } },
    select: { id: true },
    orderBy: { id: 'desc' },
    take: limit + 1,
  });
  const { items, nextCursor } = pageOf(rows, limit);
  const payments = await readPayments(
    database,
    'id',
    items.map(({ id }) => id),
  );
  return { items: payments.sort((a, b) => (a.id < b.id ? 1 : -1)), nextCursor };
}
