import type { Engine } from '@/lib/payments/engine';
import { describeError } from '@/lib/platform/log';
import { REST_AFTER_ERROR_MS, rest } from './rest';

/** Work that waits in a table until it falls due. */
export interface DueWork<Row> {
  name: string;
  idleMs: number;
  maxRunning: number;
  claim(engine: Engine, limit: number): Promise<Row[]>;
  handle(engine: Engine, row: Row): Promise<void>;
}

/** Claims rows while there is room for them, so one slow row holds up no other. Ends when `signal` fires. */
export async function runClaimLoop<Row>(engine: Engine, work: DueWork<Row>, signal: AbortSignal): Promise<void> {
  const running = new Set<Promise<void>>();

  while (!signal.aborted) {
    const room = work.maxRunning - running.size;
    try {
      const rows = room > 0 ? await work.claim(engine, room) : [];
      const started = rows.map((row) => {
        const handling: Promise<void> = engine.background(work.handle(engine, row)).then(() => {
          running.delete(handling);
        });
        running.add(handling);
        return handling;
      });
      // A full claim means a backlog, so the next one waits only for this one to be done.
      await (room > 0 && rows.length === room
        ? Promise.race([Promise.all(started), rest(work.idleMs, signal)])
        : rest(work.idleMs, signal));
    } catch (error) {
      engine.log.error({ work: work.name, error: describeError(error) }, 'could not claim due work');
      await rest(REST_AFTER_ERROR_MS, signal);
    }
  }
  await Promise.all(running);
}
