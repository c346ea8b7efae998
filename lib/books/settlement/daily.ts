import { DAY_MS, MINUTE_MS } from '@/lib/domain/limits';
import type { Engine } from '@/lib/payments/engine';
import type { Period } from '@/lib/providers/port';
import type { JobTry } from '@/lib/store/jobs';
import { forEachAccount } from '../each-account';
import { importSettlement } from './import';

/** An hour after the sweep, so that the ledger has what webhooks missed. */
export const DAILY_SETTLEMENT_SCHEDULE = '17 2 * * *';
/** A provider may list a line some time after the moment that it gives it. */
const OVERLAP_MS = 2 * DAY_MS;
/** The provider's clock is not ours. */
const SKEW_MS = MINUTE_MS;

/** From a little before the first moment that no pull has covered, until now. What is older than the account is not ours. */
export async function periodToPull({ database, now }: Engine, accountId: string): Promise<Period> {
  const { rows } = await database.pool.query<{ from: Date; created_at: Date }>(
    `SELECT coalesce((
       SELECT upper(pulled) FROM unnest((
         SELECT range_agg(tstzrange(starts_at, ends_at, '[]')) FROM settlement_periods p
         JOIN settlement_imports i ON i.id = p.import_id WHERE i.provider_account_id = $1 AND i.file_name IS NULL)) pulled
       WHERE pulled @> a.created_at), a.created_at) AS from, a.created_at
     FROM provider_accounts a WHERE id = $1`,
    [accountId],
  );
  const { from = now(), created_at = from } = rows[0] ?? {};
  return { from: new Date(Math.max(from.getTime() - OVERLAP_MS, created_at.getTime() - SKEW_MS)), to: now() };
}

export function pullSettlements(engine: Engine, _data: object, { signal }: Pick<JobTry, 'signal'>): Promise<void> {
  return forEachAccount(engine.database, signal, async ({ id }) => {
    const result = await importSettlement(engine, id, { period: await periodToPull(engine, id) }, { signal });
    engine.log.info({ providerAccountId: id, lines: result.newLines, cases: result.cases }, 'settlement pulled');
  });
}
