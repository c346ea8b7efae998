import { randomUUID } from 'node:crypto';
import type { Entry } from './gateway';

const FEE_SHARE = 0.02;
const VAT_SHARE = 0.15;
const LINE_TYPES: Record<string, string> = { charge: 'payment', reversal: 'void' };

export interface Line {
  payment_id: string | null;
  type: string;
  currency: string;
  payment_amount: number;
  /** Net. */
  amount: number;
  /** With its VAT. */
  fee: number;
  tax: number;
  transacted_at: Date;
}

export interface Settlement {
  id: string;
  currency: string;
  amount: number;
  created_at: Date;
  lines: Line[];
}

export function lineOf({ kind, paymentId, amount, currency, at }: Entry): Line {
  const isSale = kind === 'charge';
  const beforeVat = isSale ? Math.round(amount * FEE_SHARE) : 0;
  const tax = Math.round(beforeVat * VAT_SHARE);
  const fee = beforeVat + tax;
  const figures = { payment_amount: amount, amount: (isSale ? amount : -amount) - fee, fee, tax };
  return { payment_id: paymentId, type: LINE_TYPES[kind] ?? kind, currency, ...figures, transacted_at: at };
}

/** One for each currency. */
export function settlementsOf(all: Line[], created_at: Date): Settlement[] {
  return [...new Set(all.map(({ currency }) => currency))].map((currency) => {
    const lines = all.filter((line) => line.currency === currency);
    return {
      id: randomUUID(),
      currency,
      amount: lines.reduce((sum, { amount }) => sum + amount, 0),
      created_at,
      lines,
    };
  });
}
