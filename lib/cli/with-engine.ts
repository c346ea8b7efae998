import { type Engine, engine } from '@/lib/payments/engine';
import { onDatabase } from './commands';

/** For a command that loads payments or asks a provider, and then ends. */
export function withEngine<Result>(work: (engine: Engine) => Promise<Result>): Promise<Result> {
  return onDatabase(() => work(engine()).finally(() => engine().database.pool.end()));
}
