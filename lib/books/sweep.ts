import { type Action, BY_WORKER, type Cause } from '@/lib/domain/decision';
import { causeOf } from '@/lib/domain/ledger';
import type { Payment } from '@/lib/domain/payment';
import type { Account } from '@/lib/payments/accounts';
import { reload } from '@/lib/payments/change';
import type { Engine } from '@/lib/payments/engine';
import { changeAndFollow } from '@/lib/payments/resolve';
import { openUnknownMoneyCase } from '@/lib/payments/unknown-money';
import type { ChargeHints, Period } from '@/lib/providers/port';
import { pagesOf } from './pages';

type Act = (engine: Engine, payment: Payment, action: Action, cause: Cause) => Promise<unknown>;

/** Gives the places, from one, of the items in `$2` that their charge's payment does not know as they are. */
function unknownAmong(isKnown: string): string {
  return `SELECT n::int FROM jsonb_array_elements($2) WITH ORDINALITY AS listed (item, n)
    WHERE NOT EXISTS (SELECT FROM operations o JOIN payments p ON p.id = o.payment_id
      WHERE o.provider_id = item ->> 'chargeProviderId' AND p.provider_account_id = $1 AND ${isKnown})`;
}

const UNBOOKED = unknownAmong(`EXISTS (SELECT FROM ledger_transfers t
  WHERE t.payment_id = p.id AND t.cause = item ->> 'cause' AND t.amount = (item ->> 'amount')::bigint)`);
const UNNOTED = unknownAmong(
  "p.disputes @> jsonb_build_array(jsonb_build_object('providerId', item -> 'providerId', 'status', item -> 'status'))",
);

/** Finds what webhooks that never came would have said about a period. Safe to repeat. */
export async function sweepAccount(
  engine: Engine,
  id: string,
  period: Period,
  signal?: AbortSignal,
  act: Act = changeAndFollow,
): Promise<void> {
  const account = await engine.accounts.get(id);
  const news = async <Item>(statement: string, items: Item[]): Promise<Item[]> => {
    const { rows } = await engine.database.pool.query<{ n: number }>(statement, [id, JSON.stringify(items)]);
    return rows.map(({ n }) => items[n - 1] as Item);
  };

  for await (const page of pagesOf(account, account.adapter.movements, period, signal)) {
    const movements = page.map((movement) => ({ ...movement, cause: causeOf(movement) }));
    for (const movement of await news(UNBOOKED, movements)) {
      const isOurs = await checkCharge(engine, account, movement, act);
      if (!isOurs && !account.shared) await openUnknownMoneyCase(engine, account, movement);
    }
  }
  for await (const disputes of pagesOf(account, account.adapter.disputes, period, signal)) {
    for (const dispute of await news(UNNOTED, disputes)) await checkCharge(engine, account, dispute, act);
  }
}

/** False if the charge is not ours. If the provider is silent, the check stays scheduled. */
async function checkCharge(engine: Engine, account: Account, hints: ChargeHints, act: Act): Promise<boolean> {
  const charge = await engine.store.findCharge(account.id, hints);
  if (!charge) return false;
  const { paymentId, operationId } = charge;
  await act(engine, await reload(engine, paymentId), { type: 'check', operationId }, BY_WORKER);
  return true;
}
