import { restore as recover } from '@/lib/books/restore/restore';
import { createEngine, partsOfProcess } from '@/lib/payments/engine';
import { SetupError } from '@/lib/platform/setup-error';
import { endPause } from '@/lib/store/pause';
import { changeAndLog, logStaffAction } from '@/lib/support/staff-log';
import { parseSince } from './audit';
import { onDatabase } from './commands';
import { type OutputOptions, printResult } from './output';

interface Options extends OutputOptions {
  since?: string;
  skip?: string[];
  nothingLost?: boolean;
}

export async function restore(options: Options): Promise<void> {
  const since = options.since === undefined ? undefined : parseSince(options.since);
  await onDatabase(async () => {
    const engine = createEngine(partsOfProcess());
    const { prisma, pool } = engine.database;
    try {
      if (options.nothingLost) {
        await changeAndLog(engine.database, null, 'books.restored', endPause);
        return console.log('Marra is running, on the database as it is.');
      }
      for (const id of options.skip ?? []) {
        const isKnown = (await prisma.providerAccount.count({ where: { id } })) > 0;
        if (!isKnown) throw new SetupError(`--skip ${id} is not the id of a provider account.`);
      }
      const say = options.json ? console.error : console.log;
      // A recovery commits many times and may stop half-way, so it has an entry ahead as well as one at its end.
      await logStaffAction(engine.database, null, 'books.restore_begun');
      const { attempts, rebuilt, errors } = await recover(engine, {
        since,
        skip: options.skip,
        say,
        resume: ({ attempts: count }) =>
          changeAndLog(engine.database, null, 'books.restored', endPause, { detail: { count } }),
      });
      say(`Forgotten attempts found: ${attempts}. Payments made again: ${rebuilt}.`);
      if (errors.length > 0) {
        const lines = errors.map(({ providerAccountId, message }) => `${providerAccountId}: ${message}`);
        throw new SetupError([...lines, 'Marra is still paused. Run this again when the provider answers.'].join('\n'));
      }
      const cases = await prisma.case.count({ where: { kind: 'restored', resolvedAt: null } });
      const text = `Marra is running again. Cases of the restore for ${engine.caseOwner}: ${cases}.`;
      await printResult(options, { attempts, rebuilt, cases }, text);
    } finally {
      await engine.drain();
      await pool.end();
    }
  });
}
