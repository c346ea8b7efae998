import { z } from 'zod';
import type { Movement } from '@/lib/domain/ledger';
import type { Instrument } from '@/lib/domain/outcome';

export const time = z.iso.datetime({ offset: true }).transform((text) => new Date(text));

/** Moyasar has one object for a charge and for all that becomes of it. */
export const paymentSchema = z.object({
  id: z.string().min(1),
  status: z.string(),
  amount: z.int(),
  currency: z.string().toUpperCase(),
  /** Zero on a payment that was paid in one step. */
  captured: z.int(),
  refunded: z.int(),
  created_at: time,
  updated_at: time,
  captured_at: time.nullish(),
  refunded_at: time.nullish(),
  voided_at: time.nullish(),
  callback_url: z.string().nullish(),
  metadata: z.record(z.string(), z.unknown()).nullish(),
  source: z.object({
    company: z.string().nullish(),
    number: z.string().nullish(),
    message: z.string().nullish(),
    response_code: z.string().nullish(),
    reference_number: z.string().nullish(),
    transaction_url: z.string().nullish(),
  }),
});

export type MoyasarPayment = z.infer<typeof paymentSchema>;

const PAID = ['paid', 'captured', 'refunded'];
const UNPAID = ['initiated', 'failed', 'authorized', 'verified', 'expired'];

export function hasKnownStatus({ status }: MoyasarPayment): boolean {
  return status === 'voided' || PAID.includes(status) || UNPAID.includes(status);
}

/** What the payment took, whatever has been given back since. */
export function amountTaken({ status, amount, captured, metadata }: MoyasarPayment): number {
  if (PAID.includes(status)) return captured || amount;
  if (status !== 'voided') return 0;
  // A released hold and a voided sale look alike, so we leave a note. Forged, it adds two movements that cancel out.
  return captured || (metadata?.capture === 'automatic' ? amount : 0);
}

/** Refunds have no ids, and a payment has one. If its total ever changes again, the books disagree and say so. */
export function refundIdOf(paymentId: string): string {
  return `${paymentId}:refund`;
}

export function reversalIdOf(paymentId: string): string {
  return `${paymentId}:void`;
}

/** Oldest first. */
export function movementsOf(payment: MoyasarPayment): Movement[] {
  const { id, status, currency, refunded, created_at, updated_at, captured_at, refunded_at, voided_at } = payment;
  const taken = amountTaken(payment);
  const reversed = status === 'voided' ? taken - refunded : 0;
  const all: Movement[] = [
    { kind: 'charge', providerId: id, amount: taken, currency, at: captured_at ?? created_at },
    { kind: 'refund', providerId: refundIdOf(id), amount: refunded, currency, at: refunded_at ?? updated_at },
    { kind: 'reversal', providerId: reversalIdOf(id), amount: reversed, currency, at: voided_at ?? updated_at },
  ];
  return all.filter(({ amount }) => amount > 0);
}

export function instrumentOf({ source }: MoyasarPayment): Instrument {
  return {
    brand: source.company === 'master' ? 'mastercard' : (source.company ?? null),
    last4: source.number?.match(/\d{4}$/)?.[0] ?? null,
    bankReference: source.reference_number ?? null,
  };
}
