import { stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { z } from 'zod';
import { notationSchema } from '@/lib/books/settlement/cells';
import { periodToPull } from '@/lib/books/settlement/daily';
import { describeImport } from '@/lib/books/settlement/describe';
import { type ImportOptions, type ImportResult, importSettlement, type Source } from '@/lib/books/settlement/import';
import type { Engine } from '@/lib/payments/engine';
import { SetupError } from '@/lib/platform/setup-error';
import { logOnConnection } from '@/lib/support/staff-log';
import { errorText } from './error-text';
import { EXIT } from './exit';
import { type OutputOptions, printResult } from './output';
import { withEngine } from './with-engine';

const EXIT_CODES = { clean: EXIT.ok, differences: EXIT.findings, incomplete: EXIT.notDone };
const PROGRESS_EVERY_LINES = 50_000;

const instant = z
  .union([z.iso.date(), z.iso.datetime({ offset: true })], 'Expected 2027-01-31 or 2027-01-31T09:00:00Z')
  .transform((text) => new Date(text));

const optionsSchema = notationSchema.extend({
  account: z.string().optional(),
  file: z.string().optional(),
  from: instant.optional(),
  to: instant.optional(),
  maxCases: z.coerce.number().int().min(0).optional(),
  dryRun: z.boolean().optional(),
});

type Options = z.infer<typeof optionsSchema>;

interface Report {
  result: keyof typeof EXIT_CODES;
  dryRun: boolean;
  accounts: (ImportResult & { providerAccountId: string })[];
  errors: { providerAccountId: string | null; message: string }[];
}

export async function reconcile(given: OutputOptions & { dryRun?: boolean }): Promise<void> {
  // Left to itself, V8 lets a long import's garbage grow to several times what is in use.
  setFlagsFromString('--optimize-for-size --heap-growing-percent=10');
  const report: Report = { result: 'clean', dryRun: Boolean(given.dryRun), accounts: [], errors: [] };
  try {
    const options = await readOptions(given);
    await withEngine((engine) => importAll(engine, report, options));
  } catch (error) {
    report.errors.push({ providerAccountId: null, message: errorText(error) });
  }
  if (report.accounts.some(({ cases }) => Object.keys(cases).length > 0)) report.result = 'differences';
  if (report.errors.length > 0) report.result = 'incomplete';
  process.exitCode = EXIT_CODES[report.result];
  await printResult(given, report, describe(report));
}

async function readOptions(given: object): Promise<Options> {
  const { data: options, error } = optionsSchema.safeParse(given);
  if (!options) {
    const [issue] = error.issues;
    throw new SetupError(`--${String(issue?.path[0]).replace(/[A-Z]/g, '-$&').toLowerCase()}: ${issue?.message}`);
  }
  if (options.file === undefined) return options;
  if (options.from || options.to) throw new SetupError('--from and --to are for a pull. A file is imported whole.');
  // npm runs a script in the project's folder, wherever it was typed.
  const file = resolve(process.env.INIT_CWD ?? '', options.file);
  if (!(await stat(file).catch(() => null))?.isFile()) throw new SetupError(`There is no file at ${file}.`);
  return { ...options, file };
}

async function importAll(engine: Engine, report: Report, options: Options): Promise<void> {
  const all = await engine.database.prisma.providerAccount.findMany({ orderBy: { id: 'asc' } });
  const accounts = all.filter(({ id }) => id === (options.account ?? id));
  if ((options.account ?? options.file) !== undefined && accounts.length !== 1) {
    const known = all.map(({ id, provider, account }) => `\n  ${id} (${provider} ${account})`);
    throw new SetupError(`--account must name one of the provider accounts:${known.join('')}`);
  }
  for (const { id: providerAccountId, merchantId } of accounts) {
    try {
      const source = await sourceFor(engine, providerAccountId, options);
      const facts = {
        merchantId,
        subject: options.file && basename(options.file),
        detail: { account: providerAccountId },
      };
      const result = await importSettlement(engine, providerAccountId, source, {
        ...options,
        onProgress: progress(),
        alongside: (client) => logOnConnection(client, null, 'books.reconciled', facts),
      });
      report.accounts.push({ providerAccountId, ...result });
    } catch (error) {
      report.errors.push({ providerAccountId, message: errorText(error) });
    }
  }
}

async function sourceFor(engine: Engine, accountId: string, options: Options): Promise<Source> {
  if (options.file) return { path: options.file, name: basename(options.file), notation: options };
  const usual = await periodToPull(engine, accountId);
  const { from = usual.from, to = usual.to } = options;
  if (from >= to || from >= usual.to) throw new SetupError('--from must be in the past, and before --to.');
  return { period: { from, to } };
}

/** A small import says nothing. */
function progress(): ImportOptions['onProgress'] {
  let shown = 0;
  return (step, lines) => {
    if (lines < PROGRESS_EVERY_LINES + (step === 'reading' ? shown : 0)) return;
    shown = lines;
    process.stderr.write(`${step}: ${lines} lines\n`);
  };
}

function describe({ accounts, errors, dryRun }: Report): string {
  return [
    ...accounts.map((result) => [result.providerAccountId, ...describeImport(result, 'en')].join('\n  ')),
    ...errors.map(({ providerAccountId: id, message }) => (id ? `${id}\n  ${message}` : message)),
    ...(dryRun ? ['This was a dry run, and changed nothing.'] : []),
  ].join('\n');
}
