import type { Count } from './update';

export const countTransfers: Count = async (transaction, after, upTo) => {
  await transaction.$executeRaw`
    INSERT INTO balance_tallies AS tally (merchant_id, currency, account, amount)
    SELECT merchant_id, currency, account, sum(signed)
    FROM ledger_transfers, LATERAL (VALUES (debit, amount), (credit, -amount)) AS side (account, signed)
    WHERE serial > ${after} AND serial <= ${upTo}
    GROUP BY 1, 2, 3
    ON CONFLICT (merchant_id, currency, account) DO UPDATE SET amount = tally.amount + excluded.amount`;
};
