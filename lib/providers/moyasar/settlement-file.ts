import { DAY_MS } from '@/lib/domain/limits';
import type { SettlementKind, SettlementLine } from '@/lib/domain/settlement';
import type { FileRow, SettlementFormat } from '@/lib/providers/settlement-format';

/** A sale is `payment` in the API and `pay` in the export. */
export const KINDS = new Map<string, SettlementKind>([
  ['payment', 'charge'],
  ['pay', 'charge'],
  ['refund', 'refund'],
  ['void', 'reversal'],
  ['chargeback', 'dispute'],
  ['fee', 'fee'],
  ['platform_duties', 'fee'],
  ['other_duties', 'fee'],
  ['chargeback_penalty', 'fee'],
]);

/** The export's signs are not documented. So the type gives the direction, and the net must bear it out. */
function sumsOf(row: FileRow, kind: SettlementKind, currency: string): Pick<SettlementLine, 'amount' | 'fee' | 'vat'> {
  const size = (column: string): number => Math.abs(row.money(column, currency));
  const [gross, net, cost, vat] = [size('amount'), size('net_amount'), size('total_fee'), size('vat')];
  if (kind === 'fee') return { amount: 0, fee: net - vat, vat };
  if (kind === 'other') return { amount: row.money('amount', currency), fee: cost - vat, vat };
  const amount = kind === 'charge' ? gross : -gross;
  if (Math.abs(amount - cost) === net) return { amount, fee: cost - vat, vat };
  const isFeeReturned = kind !== 'charge' && Math.abs(amount + cost) === net;
  return isFeeReturned ? { amount, fee: vat - cost, vat: -vat } : row.refuseSum('net_amount');
}

export const settlementFormat: SettlementFormat = {
  // It settles twice a week, and a holiday can take one of the two.
  dueWithinMs: 10 * DAY_MS,
  columns: ['payment_id', 'type', 'currency', 'amount', 'net_amount', 'vat', 'total_fee', 'transaction_date'],
  categoryColumn: 'type',
  units: null,
  lineOf(row: FileRow): SettlementLine {
    const [category, currency] = [row.required('type').toLowerCase(), row.currency('currency')];
    const [kind, paymentId] = [KINDS.get(category) ?? 'other', row.text('payment_id')];
    return {
      id: null,
      kind,
      category,
      providerId: kind === 'charge' ? paymentId : null,
      chargeProviderId: paymentId,
      ...sumsOf(row, kind, currency),
      currency,
      at: row.time('transaction_date', 'utc'),
    };
  },
};
