import type { Currency } from '@/lib/domain/money';
import type { PaymentStatus } from '@/lib/domain/status';
import type { Database } from '@/lib/store/database';
import type { Prisma } from '@/lib/store/generated/client';

/** One row of a list. It is sent to the browser, so it holds no token and nothing about the customer. */
export interface PaymentSummary {
  id: string;
  reference: string;
  status: PaymentStatus;
  amount: number;
  amountCaptured: number;
  amountRefunded: number;
  isDisputed: boolean;
  currency: Currency;
  orderId: string | null;
  createdAt: Date;
  merchant: { name: string; nameAr: string | null; timeZone: string };
}

/** Newest first. */
export async function listSummaries(
  { prisma }: Database,
  where: Prisma.PaymentWhereInput,
  limit: number,
): Promise<PaymentSummary[]> {
  const rows = await prisma.payment.findMany({
    where,
    orderBy: { id: 'desc' },
    take: limit,
    select: {
      id: true,
      reference: true,
      status: true,
      amount: true,
      amountCaptured: true,
      amountRefunded: true,
      amountDisputed: true,
      currency: true,
      orderId: true,
      createdAt: true,
      merchant: { select: { name: true, nameAr: true, timeZone: true } },
    },
  });
  return rows.map(({ amountDisputed, ...row }) => ({
    ...row,
    status: row.status as PaymentStatus,
    amount: Number(row.amount),
    amountCaptured: Number(row.amountCaptured),
    amountRefunded: Number(row.amountRefunded),
    isDisputed: amountDisputed > 0,
    currency: row.currency as Currency,
  }));
}

/** Gives each row the reference of the payment that it names, if it names one. */
export async function withReferences<Row extends { paymentId: string | null }>(
  { prisma }: Database,
  rows: Row[],
): Promise<(Row & { reference: string | null })[]> {
  const payments = await prisma.payment.findMany({
    where: { id: { in: rows.flatMap(({ paymentId }) => paymentId ?? []) } },
    select: { id: true, reference: true },
  });
  return rows.map((row) => ({ ...row, reference: payments.find(({ id }) => id === row.paymentId)?.reference ?? null }));
}
