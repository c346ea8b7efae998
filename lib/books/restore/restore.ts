import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE_MS } from '@/lib/domain/limits';
import { heldCharge } from '@/lib/domain/payment';
import { after } from '@/lib/domain/schedule';
import { isUnresolved } from '@/lib/domain/status';
import type { Account } from '@/lib/payments/accounts';
import { change, reload } from '@/lib/payments/change';
import type { Engine } from '@/lib/payments/engine';
import { describeError } from '@/lib/platform/log';
import type { Period } from '@/lib/providers/port';
import { beginPause, endPause, TRUST_MS } from '@/lib/store/pause';
import { onOwnConnection } from '../connection';
import { CLOCK_MARGIN_MS, pagesOf } from '../pages';
import { sweepAccount } from '../sweep';
import { bearsOurNames, type OwnCharge, recoverAttempts } from './attempts';
import { changeAndRead, lookUp, RECOVERY } from './reading';
import { raiseVersions } from './versions';

const MAX_AT_ONCE = 32;
/** A call takes about a fifth of a second, so this share of a provider's rate keeps within it. */
const AT_ONCE_PER_CALL_RATE = 1 / 5;
/** The pause is dated by the database's clock, and payments by ours. */
const CLOCK_SLACK_MS = MINUTE_MS;

const UNFINISHED = `
  SELECT id FROM payments WHERE provider_account_id = $1 AND (status IN ('open', 'authorized') OR id IN (
    SELECT payment_id FROM operations
    WHERE next_check_at IS NOT NULL AND status IN ('processing', 'requires_action', 'verifying')))`;
const UNFINISHED_OR_CHANGED = `${UNFINISHED} UNION SELECT id FROM payments WHERE provider_account_id = $1 AND updated_at >= $2`;

// Refunds that failed are not read back, so the next number's key may have been used. Nor does one that left
// and came back get a number: it is only in the ledger. A new seed gives unused keys.
const RESEED = `
  UPDATE payments SET key_seed = replace(gen_random_uuid()::text || gen_random_uuid(), '-', '')
  WHERE id IN (SELECT payment_id FROM cases WHERE kind = 'restored' AND detail ->> 'reason' = 'refund' AND resolved_at IS NULL
    UNION SELECT payment_id FROM ledger_transfers t WHERE kind = 'refund_failure' AND recorded_at >= $1 AND NOT EXISTS (
      SELECT FROM operations o WHERE o.payment_id = t.payment_id AND o.provider_id = t.provider_id))`;

export interface RestoreOptions {
  /** When the backup was made, if that is earlier than the database thinks. */
  since?: Date;
  /** Accounts whose provider cannot be asked. */
  skip?: string[];
  say?(line: string): void;
  /** Takes the place of `endPause`, for a caller that commits more with it. */
  resume?(report: RestoreReport): Promise<void>;
}

export interface RestoreReport {
  /** Attempts that were forgotten, and how many payments had to be made again for them. */
  attempts: number;
  rebuilt: number;
  /** If there are any, Marra is still paused. */
  errors: { providerAccountId: string; message: string }[];
}

/** Pauses Marra, reads back what its providers did since the backup, and resumes. Safe to interrupt and to repeat. */
export async function restore(engine: Engine, options: RestoreOptions = {}): Promise<RestoreReport> {
  const { database } = engine;
  const { since, skip = [], say = () => {}, resume = () => endPause(database) } = options;
  const { pausedAt, wholeUntil } = await beginPause(database);
  const from = after(since && since < wholeUntil ? since : wholeUntil, -CLOCK_MARGIN_MS);
  say(`Marra is paused. Reading back from ${from.toISOString()}.`);
  await raiseVersions(database, pausedAt);

  const report: RestoreReport = { attempts: 0, rebuilt: 0, errors: [] };
  const where = { id: { notIn: skip } };
  for (const { id } of await database.prisma.providerAccount.findMany({ where, orderBy: { id: 'asc' } })) {
    try {
      const account = await engine.accounts.get(id);
      // By then every process has seen the pause, and every send that one began has ended.
      const quietAt = after(pausedAt, TRUST_MS + account.traits.deadlineMs);
      await sleep(Math.max(quietAt.getTime() - engine.now().getTime(), 0));
      say(`Reading ${id} at ${account.provider}.`);
      await recoverAccount(engine, account, { from, to: after(engine.now(), CLOCK_MARGIN_MS) }, pausedAt, report);
    } catch (error) {
      report.errors.push({ providerAccountId: id, message: describeError(error).message });
    }
  }
  if (report.errors.length > 0) return report;
  await onOwnConnection(database, (client) => client.query(RESEED, [from]));
  await resume(report);
  return report;
}

async function recoverAccount(
  engine: Engine,
  account: Account,
  period: Period,
  pausedAt: Date,
  report: RestoreReport,
): Promise<void> {
  const idsOf = (statement: string, ...more: unknown[]): Promise<{ id: string }[]> =>
    onOwnConnection(engine.database, async (client) => (await client.query(statement, [account.id, ...more])).rows);

  await forEach(account, await chargesByReference(account, period), async (charges) => {
    const { attempts, isRebuilt } = await recoverAttempts(engine, account, charges, pausedAt);
    report.attempts += attempts;
    report.rebuilt += Number(isRebuilt);
  });
  await forEach(account, await idsOf(UNFINISHED), ({ id }) => askAgain(engine, id));
  await sweepAccount(engine, account.id, period, undefined, changeAndRead);

  const began = after(pausedAt, -CLOCK_SLACK_MS);
  await forEach(account, await idsOf(UNFINISHED_OR_CHANGED, began), async ({ id }) => {
    await change(engine, await reload(engine, id), { type: 'end_recovery', began }, RECOVERY);
  });
}

/** A payment's attempts are taken in together, because the last of them says that the others failed. */
async function chargesByReference(account: Account, period: Period): Promise<Iterable<[OwnCharge, ...OwnCharge[]]>> {
  const groups = new Map<string, [OwnCharge, ...OwnCharge[]]>();
  for await (const page of pagesOf(account, account.adapter.charges, period)) {
    for (const charge of page.filter(bearsOurNames)) {
      groups.set(charge.reference, [charge, ...(groups.get(charge.reference) ?? [])]);
    }
  }
  return groups.values();
}

async function askAgain(engine: Engine, id: string): Promise<void> {
  let payment = await changeAndRead(engine, await reload(engine, id), { type: 'recover', attempts: [] });
  const hold = heldCharge(payment);
  const unresolved = payment.operations.filter(({ status }) => isUnresolved(status));
  for (const operation of hold ? [...unresolved, hold] : unresolved) {
    payment = await lookUp(engine, payment, operation.id);
  }
}

/** A few at a time. After an error it begins no more, and throws once those in hand are done. */
async function forEach<Item>(
  { traits }: Account,
  items: Iterable<Item>,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const atOnce = Math.min(Math.ceil(traits.maxCallsPerSecond * AT_ONCE_PER_CALL_RATE), MAX_AT_ONCE);
  // A loop that throws closes the generator that all of them share.
  const queue = (function* () {
    yield* items;
  })();
  const drain = async (): Promise<void> => {
    for (const item of queue) await work(item);
  };
  const runs = Array.from({ length: atOnce }, drain);
  await Promise.allSettled(runs);
  await Promise.all(runs);
}
