import { DAY_MS } from '@/lib/domain/limits';
import type { SettlementKind, SettlementLine } from '@/lib/domain/settlement';
import type { FileRow, SettlementFormat } from '@/lib/providers/settlement-format';
import { MOVEMENT_KINDS } from './movements';

/** By reporting category. */
const KINDS = new Map<string, SettlementKind>([
  ...MOVEMENT_KINDS,
  ['fee', 'fee'],
  ['tax', 'fee'],
  ['payout', 'payout'],
  ['payout_reversal', 'payout'],
]);

function presentedOf(row: FileRow, settledIn: string): SettlementLine['presented'] {
  const currency = row.text('customer_facing_currency') && row.currency('customer_facing_currency');
  if (!currency || currency === settledIn) return undefined;
  return { amount: Math.abs(row.money('customer_facing_amount', currency)), currency };
}

/** The itemized balance and payout reports. Their `fee` includes any tax on it, which they do not give apart. */
export const settlementFormat: SettlementFormat = {
  // Its reports lag by about half a day.
  dueWithinMs: DAY_MS,
  columns: [
    'balance_transaction_id',
    'reporting_category',
    'payment_intent_id',
    'source_id',
    'currency',
    'gross',
    'fee',
    'net',
    ['created_utc', 'created'],
  ],
  categoryColumn: 'reporting_category',
  units: 'major',
  lineOf(row: FileRow): SettlementLine {
    const [category, currency] = [row.required('reporting_category').toLowerCase(), row.currency('currency')];
    const [gross, fee] = [row.money('gross', currency), row.money('fee', currency)];
    const isOnlyFee = gross === 0 && MOVEMENT_KINDS.has(category);
    const [kind, intentId] = [isOnlyFee ? 'fee' : (KINDS.get(category) ?? 'other'), row.text('payment_intent_id')];
    if (gross - fee !== row.money('net', currency)) row.refuseSum('net');
    return {
      id: row.required('balance_transaction_id'),
      kind,
      category,
      providerId: (kind === 'charge' && intentId) || row.text('source_id'),
      chargeProviderId: intentId,
      amount: kind === 'fee' ? 0 : gross,
      fee: category === 'fee' ? fee - gross : fee,
      vat: category === 'tax' ? -gross : 0,
      currency,
      presented: presentedOf(row, currency),
      at: row.has('created_utc') ? row.time('created_utc', 'utc') : row.time('created', 'unstated'),
    };
  },
};
