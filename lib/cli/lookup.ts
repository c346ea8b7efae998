import type { Locale } from '@/lib/domain/locale';
import { describeLookup, type Lookup, lookUp } from '@/lib/support/lookup';
import { errorText } from './error-text';
import { EXIT } from './exit';
import { type OutputOptions, printResult } from './output';
import { withEngine } from './with-engine';

const EXIT_CODES: Record<Lookup['result'], number> = {
  found: EXIT.ok,
  none: EXIT.findings,
  refused: EXIT.notDone,
  failed: EXIT.notDone,
  several: EXIT.several,
};

export async function lookup(text: string, { locale, json }: OutputOptions & { locale: Locale }): Promise<void> {
  // A database that cannot be reached must not pass for "no such payment".
  const answer = await withEngine((engine) => lookUp(engine, text, locale)).catch(
    (error): Lookup => ({ result: 'failed', reason: null, message: errorText(error), payments: [], near: [] }),
  );
  process.exitCode = EXIT_CODES[answer.result];
  await printResult({ json }, answer, describeLookup(answer, locale));
}
