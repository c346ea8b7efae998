import { DateTime } from 'luxon';
import type { Client } from 'pg';
import { idAt } from '@/lib/domain/ids';
import type { AccountTransferKind } from '@/lib/domain/ledger';
import { DAY_MS } from '@/lib/domain/limits';
import { CURRENCIES, type Currency } from '@/lib/domain/money';
import { after } from '@/lib/domain/schedule';
import type { Difference, SettlementLine } from '@/lib/domain/settlement';
import type { Account } from '@/lib/payments/accounts';
import type { Engine } from '@/lib/payments/engine';
import { newId } from '@/lib/platform/ids';
import type { Period } from '@/lib/providers/port';
import type { SettlementFormat } from '@/lib/providers/settlement-format';
import { onOwnConnection } from '../connection';
import { pagesOf } from '../pages';
import { firstMoment } from '../statement/period';
import * as booking from './booking-statements';
import type { Notation } from './cells';
import { readSettlementFile } from './file';
import * as match from './match-statements';
import { ImportRefusal } from './refusal';

/** More differences than this are a wrong file or a wrong account, and no work for people. */
const DEFAULT_MAX_CASES = 500;
const MAX_LISTED_CATEGORIES = 20;
const MAX_GAP_IN_FILE_MS = 4 * DAY_MS;
/** How long another system's line may yet turn out to be ours. */
const FOREIGN_RETRY_MS = 35 * DAY_MS;
/** A planner that has not seen this transaction's rows must not pick a join that is quadratic in them. */
const TUNING = "SET LOCAL work_mem = '64MB'; SET LOCAL jit = off; SET LOCAL enable_nestloop = off";

export type Source = { period: Period } | { path: string; name: string; notation: Notation };

export interface ImportOptions {
  /** An operator's email address. */
  by?: string;
  /** Does everything, and then takes it back. */
  dryRun?: boolean;
  maxCases?: number;
  signal?: AbortSignal;
  /** Commits with the import, or not at all. */
  alongside?(client: Client): Promise<void>;
  onProgress?(step: 'reading' | 'matching' | 'booking', lines: number): void;
}

export interface ImportResult {
  lines: number;
  /** Those that no earlier import had. */
  newLines: number;
  matched: number;
  /** Other systems' lines, on a shared account. */
  foreign: number;
  /** Newly opened. */
  cases: Partial<Record<Difference, number>>;
  resolvedCases: number;
  /** In minor units, out of the provider's balance. */
  booked: { kind: AccountTransferKind; currency: Currency; amount: number }[];
  /** Lines that are kept, and whose amounts are not booked. */
  unknown: { category: string; currency: string; lines: number; amount: number }[];
}

interface Run extends ImportOptions {
  id: string;
  engine: Engine;
  client: Client;
  account: Account;
  format: SettlementFormat;
  source: Source;
}

/** Matches a provider's lines to the ledger and books what they cost, all or nothing. Safe to repeat. */
export async function importSettlement(
  engine: Engine,
  accountId: string,
  source: Source,
  options: ImportOptions = {},
): Promise<ImportResult> {
  await engine.pause?.check();
  const account = await engine.accounts.get(accountId);
  const format = account.settlementFormat;
  const began = engine.now();
  // What is yet to happen cannot have been covered.
  const past = 'period' in source && source.period.to > began ? { period: { ...source.period, to: began } } : source;
  return onOwnConnection(engine.database, async (client) => {
    const run: Run = { ...options, id: newId('imp'), engine, client, account, format, source: past };
    const lines = await stage(run);
    // A throw ends the connection, and the transaction with it.
    await client.query(`BEGIN; ${TUNING}`);
    await client.query("SELECT pg_advisory_xact_lock(hashtextextended('settlement ' || $1, 0))", [accountId]);
    run.onProgress?.('matching', lines);
    const newLines = await judge(run);
    run.onProgress?.('booking', lines);
    const result = { lines, newLines, ...(await book(run)) };
    await client.query(
      `INSERT INTO settlement_imports (id, provider_account_id, file_name, imported_by, result, created_at)
       VALUES ($1, $2, $3, $4, $5, $6)`,
      [run.id, accountId, 'name' in source ? source.name : null, run.by, result, began],
    );
    await run.alongside?.(client);
    await client.query(run.dryRun ? 'ROLLBACK' : 'COMMIT');
    return result;
  });
}

function linesOf({ account, format, source, signal }: Run): AsyncIterable<SettlementLine[]> {
  if ('path' in source) return readSettlementFile(source.path, format, source.notation);
  return pagesOf(account, account.adapter.settlements, source.period, signal);
}

async function stage(run: Run): Promise<number> {
  const { client, account } = run;
  await client.query(match.CREATE_TABLES);
  let count = 0;
  let writing: Promise<unknown> | undefined;
  for await (const lines of linesOf(run)) {
    // PostgreSQL takes one batch while the next is read. Its failure is met at the next wait.
    await writing;
    writing = client.query({ name: 'stage', text: match.STAGE, values: [account.id, JSON.stringify(lines)] });
    writing.catch(() => {});
    count += lines.length;
    run.onProgress?.('reading', count);
  }
  await writing;
  await client.query('ANALYZE staged');
  return count;
}

/** Gives the number of new lines. */
async function judge({ id, engine, client, account, format, source }: Run): Promise<number> {
  const { rowCount } = await client.query(match.TAKE_NEW, [id, 'path' in source]);
  await client.query(match.TAKE_UNMATCHED, [account.id, after(engine.now(), -FOREIGN_RETRY_MS)]);
  await client.query('ANALYZE pending');
  if ((await client.query(match.HAS_NAMELESS)).rowCount) {
    for (const statement of match.NAME_LINES) await client.query(statement, [account.id]);
  }
  await client.query(match.JUDGE, [account.id, account.shared]);
  await client.query('ANALYZE judged');
  if ('path' in source) await client.query(match.COVER_FILE, [account.id, id, MAX_GAP_IN_FILE_MS]);
  else await client.query(match.COVER_PERIOD, [account.id, id, source.period.from, source.period.to]);
  await client.query(booking.FIND_DIFFERENCES, [account.id, format.dueWithinMs]);
  return rowCount ?? 0;
}

/** Cut here, as a statement's are: PostgreSQL lacks some of Node's zones, and reads others as a fixed offset. */
async function merchantDays({ client, account }: Run): Promise<{ days: string[]; starts: Date[] }> {
  const [merchant] = (await client.query('SELECT time_zone FROM merchants WHERE id = $1', [account.merchantId])).rows;
  const days = (await client.query<{ day: string }>(booking.POSSIBLE_DAYS)).rows.map(({ day }) => day);
  return { days, starts: days.map((day) => firstMoment(DateTime.fromISO(day, { zone: 'utc' }), merchant.time_zone)) };
}

async function book(run: Run): Promise<Omit<ImportResult, 'lines' | 'newLines'>> {
  const { id, engine, client, account, maxCases = DEFAULT_MAX_CASES } = run;
  const now = engine.now();
  const [summary] = (await client.query(booking.SUMMARIZE, [MAX_LISTED_CATEGORIES])).rows;
  const count = Object.values<number>(summary.cases).reduce((sum, cases) => sum + cases, 0);
  if (count > maxCases) throw new ImportRefusal('too_many_cases', { count: String(count), limit: String(maxCases) });

  await client.query(match.KEEP, [account.id]);
  const { days, starts } = await merchantDays(run);
  const { rows } = await client.query(booking.BOOK, [
    account.id,
    id,
    idAt('lt', now, ''),
    now,
    CURRENCIES,
    days,
    starts,
  ]);
  await client.query(booking.OPEN_CASES, [account.id, id, idAt('case', now, ''), now, engine.caseOwner]);
  const resolved = await client.query(booking.RESOLVE_CASES, [now, `Matched by import ${id}`]);
  const booked = rows.map((row) => ({ ...row, amount: Number(row.amount) }));
  return { ...summary, resolvedCases: resolved.rowCount ?? 0, booked };
}
