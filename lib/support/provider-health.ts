import { MINUTE_MS, SECOND_MS } from '@/lib/domain/limits';
import type { Database } from '@/lib/store/database';

/** A lost reply is everyday weather, and is looked up well within this. */
const SILENCE_MS = 10 * SECOND_MS;
/** An older answer says nothing of the present. */
const RECENT_MS = 15 * MINUTE_MS;

export type ProviderState = 'answering' | 'silent' | 'idle';

interface Calls {
  id: string;
  merchantId: string;
  provider: string;
  account: string;
  answered: number;
  unanswered: number;
  lastAnswered: Date | null;
  lastUnanswered: Date | null;
}

export type ProviderHealth = Calls & { state: ProviderState };

const CALLS = `
  SELECT a.id, merchant_id AS "merchantId", provider, account,
    coalesce(sum(count) FILTER (WHERE metric = 'answered'), 0)::float AS answered,
    coalesce(sum(count) FILTER (WHERE metric = 'unanswered'), 0)::float AS unanswered,
    max(last_at) FILTER (WHERE metric = 'answered') AS "lastAnswered",
    max(last_at) FILTER (WHERE metric = 'unanswered') AS "lastUnanswered"
  FROM provider_accounts a
  LEFT JOIN daily_tallies ON provider_account_id = a.id AND day >= $2 AND metric IN ('answered', 'unanswered')
  WHERE merchant_id = ANY ($1) GROUP BY a.id ORDER BY answered DESC, a.id`;

function stateOf({ lastAnswered, lastUnanswered }: Calls, now: Date): ProviderState {
  const heardAt = lastAnswered?.getTime() ?? 0;
  const quietMs = now.getTime() - heardAt;
  if (lastUnanswered && lastUnanswered.getTime() > heardAt && quietMs > SILENCE_MS) return 'silent';
  return quietMs < RECENT_MS ? 'answering' : 'idle';
}

/** From the calls that every process has recorded since `firstDay`. A breaker knows only those of its own. */
export async function readProviderHealth(
  { pool }: Database,
  merchantIds: string[],
  firstDay: string,
  now: Date,
): Promise<ProviderHealth[]> {
  const { rows } = await pool.query<Calls>(CALLS, [merchantIds, firstDay]);
  return rows.map((calls) => ({ ...calls, state: stateOf(calls, now) }));
}
