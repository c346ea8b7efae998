import { z } from 'zod';
import { auditAccount } from '@/lib/books/audit';
import { type AuditReport, describeReport } from '@/lib/books/report';
import { DAY_MS, HOUR_MS } from '@/lib/domain/limits';
import type { Engine } from '@/lib/payments/engine';
import { SetupError } from '@/lib/platform/setup-error';
import { errorText } from './error-text';
import { EXIT } from './exit';
import { type OutputOptions, printResult } from './output';
import { withEngine } from './with-engine';

const EXIT_CODES: Record<AuditReport['result'], number> = {
  clean: EXIT.ok,
  findings: EXIT.findings,
  incomplete: EXIT.notDone,
};
const SINCE_RULE =
  '--since must be a past date (2027-01-31), a time with its zone (2027-01-31T09:00:00Z) or an age (36h, 7d).';
const CLEAR_LINE = '\r\x1b[K';

interface Options extends OutputOptions {
  since?: string;
  merchant?: string;
}

export async function audit({ since, merchant, json }: Options): Promise<void> {
  const report: AuditReport = { result: 'clean', since: null, accounts: [], errors: [] };
  try {
    if (since !== undefined) report.since = parseSince(since).toISOString();
    await withEngine((engine) => auditAccounts(engine, report, merchant));
  } catch (error) {
    report.errors.push({ providerAccountId: null, message: errorText(error) });
  }
  if (report.accounts.some(({ findings }) => findings.count > 0)) report.result = 'findings';
  if (report.errors.length > 0) report.result = 'incomplete';

  showProgress('');
  process.exitCode = EXIT_CODES[report.result];
  await printResult({ json }, report, describeReport(report));
}

/** One provider that is down does not keep the other accounts from being audited. */
async function auditAccounts(engine: Engine, report: AuditReport, merchantId?: string): Promise<void> {
  const accounts = await engine.database.prisma.providerAccount.findMany({
    where: { merchantId },
    select: { id: true },
    orderBy: { id: 'asc' },
  });
  if (merchantId !== undefined && accounts.length === 0)
    throw new SetupError('--merchant is not the id of a merchant.');

  for (const [index, { id }] of accounts.entries()) {
    const onProgress = (movements: number): void =>
      showProgress(`Account ${index + 1} of ${accounts.length}: ${movements} movements read`);
    try {
      report.accounts.push(await auditAccount(engine, id, { since: new Date(report.since ?? 0), onProgress }));
    } catch (error) {
      report.errors.push({ providerAccountId: id, message: errorText(error) });
    }
  }
}

export function parseSince(text: string): Date {
  const [, count, unit] = /^(\d{1,4})([hd])$/.exec(text) ?? [];
  if (count) return new Date(Date.now() - Number(count) * (unit === 'h' ? HOUR_MS : DAY_MS));
  const isTime = z.union([z.iso.date(), z.iso.datetime({ offset: true })]).safeParse(text).success;
  if (!isTime || Date.parse(text) > Date.now()) throw new SetupError(SINCE_RULE);
  return new Date(Math.max(Date.parse(text), 0));
}

function showProgress(line: string): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + line);
}
