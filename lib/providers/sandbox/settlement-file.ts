import { isMovementKind } from '@/lib/domain/ledger';
import type { SettlementKind, SettlementLine } from '@/lib/domain/settlement';
import type { FileRow, SettlementFormat } from '@/lib/providers/settlement-format';

export function kindOf(type: string): SettlementKind {
  return type === 'payout' || isMovementKind(type) ? type : 'other';
}

export const settlementFormat: SettlementFormat = {
  dueWithinMs: 0,
  columns: ['id', 'type', 'source', 'currency', 'amount', 'fee', 'vat', 'at'],
  categoryColumn: 'type',
  units: 'major',
  lineOf(row: FileRow): SettlementLine {
    const [category, currency] = [row.required('type').toLowerCase(), row.currency('currency')];
    return {
      id: row.required('id'),
      kind: kindOf(category),
      category,
      providerId: row.text('source'),
      chargeProviderId: row.text('charge'),
      amount: row.money('amount', currency),
      fee: row.money('fee', currency),
      vat: row.money('vat', currency),
      currency,
      at: row.time('at', 'utc'),
    };
  },
};
