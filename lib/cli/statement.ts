import { pipeline } from 'node:stream/promises';
import { journal } from '@/lib/books/statement/journal';
import { MAX_PERIOD_YEARS, type PeriodProblem, type PeriodRequest, readPeriod } from '@/lib/books/statement/period';
import { describeStatement, statementJson } from '@/lib/books/statement/report';
import { readStatement } from '@/lib/books/statement/statement';
import { SetupError } from '@/lib/platform/setup-error';
import type { Database } from '@/lib/store/database';
import { listMerchants, type NamedMerchant } from '@/lib/store/merchants';
import { logStaffAction } from '@/lib/support/staff-log';
import { EXIT } from './exit';
import { withDatabase } from './with-database';

const PROBLEMS: Record<PeriodProblem, string> = {
  month_and_dates: 'Give --month, or --from and --to, but not both.',
  bad_month: '--month must be a month, such as 2027-01.',
  bad_from: '--from must be the first day, a real date such as 2027-01-01.',
  bad_to: '--to must be the last day, a real date such as 2027-01-31.',
  backwards: '--to must not be before --from.',
  too_long: `A statement covers at most ${MAX_PERIOD_YEARS} years.`,
};

interface Options extends PeriodRequest {
  merchant?: string;
  json?: boolean;
  journal?: boolean;
}

export async function statement(options: Options): Promise<void> {
  await withDatabase((database) => print(database, options));
}

async function chooseMerchant(database: Database, id?: string): Promise<NamedMerchant> {
  const merchants = await listMerchants(database);
  const [chosen, another] = merchants.filter((merchant) => id === undefined || merchant.id === id);
  if (chosen && !another) return chosen;
  if (merchants.length === 0) throw new SetupError('There is no merchant yet.');
  const known = merchants.map((merchant) => `  ${merchant.id}  ${merchant.name}`);
  throw new SetupError(['--merchant must be the id of one of these:', ...known].join('\n'));
}

async function print(database: Database, options: Options): Promise<void> {
  const { id, timeZone } = await chooseMerchant(database, options.merchant);
  const now = new Date();
  const period = readPeriod(options, timeZone, now);
  if (typeof period === 'string') throw new SetupError(PROBLEMS[period]);
  const facts = { merchantId: id, detail: { from: period.from, to: period.to } };
  await logStaffAction(database, null, options.journal ? 'books.journal_exported' : 'books.statement_viewed', facts);
  if (options.journal) return write(journal(database, id, period));

  const made = await readStatement(database, id, period, now);
  if (made.currencies.some(({ difference }) => difference !== 0n)) process.exitCode = EXIT.findings;
  await write([`${options.json ? statementJson(made) : describeStatement(made)}\n`]);
}

async function write(pieces: Iterable<string> | AsyncIterable<Buffer>): Promise<void> {
  await pipeline(pieces, process.stdout).catch((error) => {
    // The reader, such as `head`, has had enough.
    if (error.code !== 'EPIPE') throw error;
  });
}
