import type { CaseKind } from '@/lib/domain/case';
import type { LedgerAccount } from '@/lib/domain/ledger';
import type { Currency } from '@/lib/domain/money';
import type { Database } from '@/lib/store/database';
import { LINE_ACCOUNTS, LINE_OF_TRANSFER, LINES, type LineName } from './lines';
import type { Period } from './period';
import { POSTED, postedValues } from './posted';
import { openSnapshot } from './snapshot';

/** Amounts are minor units, and a sum of them may be too large for a number. */
export interface Tally {
  count: number;
  amount: bigint;
}

/** What the provider owes the merchant in one currency. An amount is positive if it adds to that. */
export interface Section {
  currency: Currency;
  opening: bigint;
  lines: Record<LineName, Tally>;
  closing: bigint;
  /** What the opening balance and the lines leave unexplained of the closing balance. Zero in sound books. */
  difference: bigint;
  /** The part of the lines that took effect in a month which had closed. */
  late: Tally;
  /** Late money that had not gone back by the period's end. */
  inSuspense: bigint;
  /** Begun before the period's end, and as they stand now. Neither is in the balance. */
  unknown: Tally;
  holds: Tally;
}

export interface Statement {
  merchantId: string;
  period: Omit<Period, 'months'>;
  madeAt: Date;
  isFinal: boolean;
  currencies: Section[];
  /** Opened before the period's end, and open now. */
  openCases: { kind: CaseKind; count: number }[];
}

interface Sum {
  currency: Currency;
  count: string;
  amount: string;
}

interface TransferSum extends Sum {
  line: string;
  debit: LedgerAccount;
  credit: LedgerAccount;
  isBefore: boolean;
  isLate: boolean;
}

const TRANSFER_SUMS = `
  SELECT currency, ${LINE_OF_TRANSFER} AS line, debit, credit, posted_at < $2 AS "isBefore",
    posted_at <> effective_at AS "isLate", count(*), sum(amount) AS amount
  FROM (${POSTED}) posted GROUP BY currency, kind, debit, credit, 5, 6`;

// An unresolved operation always has a next check, and that has an index. A refund counts against the rest.
const UNKNOWN = `
  SELECT currency, count(*), sum(o.amount * CASE kind WHEN 'refund' THEN -1 WHEN 'void' THEN 0 ELSE 1 END) AS amount
  FROM operations o JOIN payments p ON p.id = o.payment_id
  WHERE merchant_id = $1 AND o.created_at < $2 AND next_check_at IS NOT NULL
    AND o.status IN ('processing', 'requires_action', 'verifying')
  GROUP BY currency`;

const HOLDS = `
  SELECT currency, count(*), sum(amount) AS amount FROM payments
  WHERE merchant_id = $1 AND created_at < $2 AND status = 'authorized' GROUP BY currency`;

const OPEN_CASES = `
  SELECT kind, count(*)::int FROM cases
  WHERE merchant_id = $1 AND opened_at < $2 AND resolved_at IS NULL GROUP BY kind ORDER BY kind`;

function tally<Row extends Sum>(sums: Row[], signOf: (sum: Row) => number = () => 1): Tally {
  return {
    count: sums.reduce((total, { count }) => total + Number(count), 0),
    amount: sums.reduce((total, sum) => total + BigInt(sum.amount) * BigInt(signOf(sum)), 0n),
  };
}

function netCredit(account: LedgerAccount, sums: TransferSum[]): Tally {
  return tally(sums, ({ debit, credit }) => Number(credit === account) - Number(debit === account));
}

/**
 * The balances are read from one side of each transfer, and the lines from the other. So they part if a transfer
 * has no line, or is booked against an account that is not its line's.
 */
function balancesOf(sums: TransferSum[]): Omit<Section, 'currency' | 'unknown' | 'holds'> {
  const balance = (of: TransferSum[]): bigint => -netCredit('provider_balance', of).amount;
  const during = sums.filter(({ isBefore }) => !isBefore);
  const late = during.filter(({ isLate }) => isLate);
  const on = (name: LineName): TransferSum[] => during.filter(({ line }) => line === name);
  const lines = Object.fromEntries(LINES.map((name) => [name, netCredit(LINE_ACCOUNTS[name], on(name))]));
  const opening = balance(sums.filter(({ isBefore }) => isBefore));
  const closing = balance(sums);
  return {
    opening,
    lines: lines as Section['lines'],
    closing,
    difference: Object.values(lines).reduce((rest, { amount }) => rest - amount, closing - opening),
    late: { ...tally(late), amount: balance(late) },
    inSuspense: netCredit('suspense', sums).amount,
  };
}

export async function readStatement(
  database: Database,
  merchantId: string,
  asked: Period,
  now: Date,
): Promise<Statement> {
  const { months: _, ...period } = asked;
  const snapshot = await openSnapshot(database);
  try {
    const untilEnd = [merchantId, period.endsAt];
    const transfers = (await snapshot.query<TransferSum>(TRANSFER_SUMS, postedValues(merchantId, asked))).rows;
    const unknown = (await snapshot.query<Sum>(UNKNOWN, untilEnd)).rows;
    const holds = (await snapshot.query<Sum>(HOLDS, untilEnd)).rows;
    const openCases = (await snapshot.query(OPEN_CASES, untilEnd)).rows;

    const inUse = new Set([...transfers, ...unknown, ...holds].map(({ currency }) => currency));
    const currencies = [...inUse].sort().map((currency) => {
      const own = <Row extends Sum>(sums: Row[]): Row[] => sums.filter((sum) => sum.currency === currency);
      return { currency, ...balancesOf(own(transfers)), unknown: tally(own(unknown)), holds: tally(own(holds)) };
    });
    return { merchantId, period, madeAt: now, isFinal: now >= period.finalAt, currencies, openCases };
  } finally {
    await snapshot.end();
  }
}
