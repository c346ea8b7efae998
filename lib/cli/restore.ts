import { restore as recover } from '@/lib/books/restore/restore';
import { createEngine, partsOfProcess } from '@/lib/payments/engine';
import { SetupError } from '@/lib/platform/setup-error';
import { endPause } from '@/lib/store/pause';
import { logStaffAction } from '@/lib/support/staff-log';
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
        await endPause(engine.database);
        await logStaffAction(engine.database, null, 'books.restored');
        return console.log('Marra is running, on the database as it is.');
      }
      for (const id of options.skip ?? []) {
        const isKnown = (await prisma.providerAccount.count({ where: { id } })) > 0;
        if (!isKnown) throw new SetupError(`--skip ${id} is not the id of a provider account.`);
      }
      const say = options.json ? console.error : console.log;
      const { attempts, rebuilt, errors } = await recover(engine, { since, skip: options.skip, say });
      say(`Forgotten attempts found: ${attempts}. Payments made again: ${rebuilt}.`);
      if (errors.length > 0) {
        const lines = errors.map(({ providerAccountId, message }) => `${providerAccountId}: ${message}`);
        throw new SetupError([...lines, 'Marra is still paused. Run this again when the provider answers.'].join('\n'));
      }
      await logStaffAction(engine.database, null, 'books.restored', { detail: { count: attempts } });
      const cases = await prisma.case.count({ where: { kind: 'restored', resolvedAt: null } });
      const text = `Marra is running again. Cases of the restore for ${engine.caseOwner}: ${cases}.`;
      await printResult(options, { attempts, rebuilt, cases }, text);
    } finally {
      await engine.drain();
      await pool.end();
    }
  });
}
