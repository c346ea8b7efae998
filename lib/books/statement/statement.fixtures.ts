import { buffer } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import type { TestEngine } from '@/lib/payments/engine.fixtures';
import { newId } from '@/lib/platform/ids';
import type { Prisma } from '@/lib/store/generated/client';
import { journal } from './journal';
import { type PeriodRequest, readPeriod } from './period';
import { readStatement, type Section } from './statement';

export const ALWAYS = { from: `${new Date().getFullYear() - 1}-01-01`, to: `${new Date().getFullYear() + 1}-12-31` };

export function periodOf(request: PeriodRequest, timeZone = 'Asia/Riyadh') {
  const period = readPeriod(request, timeZone, new Date());
  if (typeof period === 'string') throw new Error(period);
  return period;
}

export function statementOf({ engine, merchantId }: TestEngine, request: PeriodRequest, timeZone?: string) {
  return readStatement(engine.database, merchantId, periodOf(request, timeZone), engine.now());
}

export async function journalOf({ engine, merchantId }: TestEngine, request: PeriodRequest, timeZone?: string) {
  const bytes = await buffer(journal(engine.database, merchantId, periodOf(request, timeZone)));
  return { bytes, rows: parse<Record<string, string>>(bytes, { bom: true, columns: true }) };
}

/** The lines that have transfers, as `[count, amount]`. */
export function usedLines(section?: Section) {
  const used = Object.entries(section?.lines ?? {}).filter(([, { count }]) => count > 0);
  return Object.fromEntries(used.map(([name, { count, amount }]) => [name, [count, amount]]));
}

type Planted = { amount: number; effectiveAt: string } & Partial<Prisma.LedgerTransferCreateManyInput>;

/** Ledger rows at times of the test's choosing: charges in riyals, recorded at once, unless it says otherwise. */
export function plant({ engine, merchantId, providerAccountId }: TestEngine, rows: Planted[]) {
  const charge = { kind: 'charge', debit: 'provider_balance', credit: 'sales', currency: 'SAR' };
  const data = rows.map((row) => {
    const id = newId('lt');
    return { id, merchantId, providerAccountId, cause: id, ...charge, recordedAt: row.effectiveAt, ...row };
  });
  return engine.database.prisma.ledgerTransfer.createMany({ data });
}
