import type { Payment } from '@/lib/domain/payment';
import { reload } from '@/lib/payments/change';
import type { TestEngine } from '@/lib/payments/engine.fixtures';
import { changeAndFollow } from '@/lib/payments/resolve';

/** Runs a statement with the triggers off that keep the ledger append-only. */
export function tamper({ engine }: TestEngine, statement: string) {
  return engine.database.pool.query(`BEGIN; SET LOCAL session_replication_role = replica; ${statement}; COMMIT`);
}

/** What a webhook about the payment's last attempt would set off. */
export async function hint({ engine }: TestEngine, { id }: Payment) {
  const payment = await reload(engine, id);
  const operationId = payment.operations.findLast(({ kind }) => kind === 'charge')?.id ?? '';
  await changeAndFollow(engine, payment, { type: 'check', operationId }, { actor: 'provider', requestId: null });
}

/** A charge on the merchant's account that Marra never asked for. */
export async function chargeOutside({ engine, sandbox, providerAccountId }: TestEngine, reference: string) {
  const { account } = await engine.accounts.get(providerAccountId);
  return sandbox.outside({ type: 'foreign_charge', account, reference, amount: 1000, currency: 'SAR' });
}
