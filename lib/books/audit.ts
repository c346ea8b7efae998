import type { Client } from 'pg';
import { idAt } from '@/lib/domain/ids';
import type { Movement } from '@/lib/domain/ledger';
import { MINUTE_MS, OVERDUE_MS } from '@/lib/domain/limits';
import { after } from '@/lib/domain/schedule';
import type { Account } from '@/lib/payments/accounts';
import type { Engine } from '@/lib/payments/engine';
import * as sql from './audit-statements';
import { onOwnConnection } from './connection';
import { type AccountAudit, FINDINGS, type FindingKind, type Listing } from './findings';
import { CLOCK_MARGIN_MS, pagesOf, readPatiently } from './pages';

export const MAX_LISTED = 100;
/** How long news of a movement may take to reach us, or the provider's own list. */
const FRESH_MS = 5 * MINUTE_MS;
const RECHECKS_AT_ONCE = 8;

export interface AuditOptions {
  since: Date;
  signal?: AbortSignal;
  /** Told how many of the provider's movements have been read. */
  onProgress?(movements: number): void;
}

interface Unlisted {
  id: string;
  subject: string;
  providerId: string;
  /** The provider's ids of the payment's charges that took money. */
  charges: string[];
}

/** Holds one account's books against its provider. It changes nothing, and throws if it cannot finish. */
export async function auditAccount(engine: Engine, accountId: string, options: AuditOptions): Promise<AccountAudit> {
  const account = await engine.accounts.get(accountId);
  return onOwnConnection(engine.database, (client) => audit(client, account, engine.now(), options));
}

async function audit(client: Client, account: Account, began: Date, options: AuditOptions): Promise<AccountAudit> {
  const { id, merchantId, shared } = account;
  const { since, signal } = options;
  await client.query(sql.CREATE_TABLES);
  // The provider is read first. Whatever it lists was committed here as an operation before that.
  const movements = await copyMovements(client, account, began, options);

  const ledgerFrom = after(since, -CLOCK_MARGIN_MS);
  await client.query('ANALYZE audit_movements');
  const [freshFrom, overdueBefore] = [after(began, -FRESH_MS), after(began, -OVERDUE_MS)];
  await client.query(sql.COMPARE_MOVEMENTS, [id, since, ledgerFrom, began, freshFrom, shared, overdueBefore]);
  await recheckUnlisted(client, account, signal);

  const chosen = await client.query(sql.CHOOSE_PAYMENTS, [id, since, merchantId, idAt('pay', since, '')]);
  await client.query('ANALYZE audit_payments');
  await client.query(sql.COMPARE_PAYMENTS);
  await client.query(sql.COMPARE_KEYS);

  const list = async <Kind>(kinds: Kind[], limit = MAX_LISTED): Promise<Listing<Kind>> =>
    (await client.query(sql.LIST_LINES, [kinds, limit])).rows[0];
  return {
    merchantId,
    providerAccountId: id,
    movements,
    payments: chosen.rowCount ?? 0,
    foreignMovements: (await list(['foreign'], 0)).count,
    findings: await list(Object.keys(FINDINGS) as FindingKind[]),
    unsettled: await list(['unsettled' as const]),
  };
}

/** Reads past both edges of the period, so that a movement near one still meets its transfer. */
async function copyMovements(client: Client, account: Account, began: Date, options: AuditOptions): Promise<number> {
  const { since, signal, onProgress } = options;
  const period = { from: after(since, -CLOCK_MARGIN_MS), to: after(began, CLOCK_MARGIN_MS) };
  let count = 0;
  for await (const page of pagesOf(account, account.adapter.movements, period, signal)) {
    await client.query(sql.ADD_MOVEMENTS, [JSON.stringify(page)]);
    count += page.filter(({ at }) => at >= since).length;
    onProgress?.(count);
  }
  return count;
}

/** A transfer that the list did not have, and perhaps could not have had, is asked about by its charge. */
async function recheckUnlisted(client: Client, account: Account, signal?: AbortSignal): Promise<void> {
  for (let lastId: string | undefined = '0'; lastId; ) {
    const lines: Unlisted[] = (await client.query(sql.NEXT_UNLISTED, [lastId, RECHECKS_AT_ONCE])).rows;
    const found = await Promise.all(lines.map((line) => findMovement(account, line, signal)));
    for (const [index, { id }] of lines.entries()) {
      const movement = found[index];
      await client.query(sql.SETTLE_UNLISTED, [id, movement && `${movement.amount} ${movement.currency}`]);
    }
    lastId = lines.at(-1)?.id;
  }
}

async function findMovement(account: Account, line: Unlisted, stop?: AbortSignal): Promise<Movement | undefined> {
  const inspect = async (providerId: string, signal: AbortSignal): Promise<Movement[]> => {
    const outcome = await account.adapter.inspect({ providerId }, signal);
    if (outcome.kind === 'activity') return outcome.movements;
    if (outcome.kind === 'absent') return [];
    throw new Error(`The provider did not say what became of ${providerId}`);
  };
  const movements = await Promise.all(
    line.charges.map((providerId) => readPatiently(account, (signal) => inspect(providerId, signal), stop)),
  );
  return movements.flat().find(({ kind, providerId }) => kind === line.subject && providerId === line.providerId);
}
