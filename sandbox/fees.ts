import type { Movement, SettlementEntry } from './records';

const CHARGE_FEE_PERCENT = 2;
/** In minor units, for every movement. */
const FIXED_FEE = 20;
const VAT_PERCENT = 15;

const INTO_BALANCE: Movement['kind'][] = ['charge', 'refund_failure', 'dispute_return'];

/** A movement is settled at once. */
export function settle({ kind, id, charge, reference, account, amount, currency, at }: Movement): SettlementEntry {
  const fee = FIXED_FEE + (kind === 'charge' ? Math.round((amount * CHARGE_FEE_PERCENT) / 100) : 0);
  return {
    id: `stl_${kind}_${id}`,
    type: kind,
    source: kind === 'charge' ? charge : id,
    charge,
    reference,
    account,
    currency,
    amount: INTO_BALANCE.includes(kind) ? amount : -amount,
    fee,
    vat: Math.round((fee * VAT_PERCENT) / 100),
    at,
  };
}
