import type { Engine } from '@/lib/payments/engine';
import { describeError } from '@/lib/platform/log';
import { keepLastBeat } from '@/lib/store/last-beat';
import { PAUSE_NOTICE } from '@/lib/store/pause';
import { rest } from './rest';
import { startWorker, type Worker } from './start';

const WATCH_MS = 500;
const KEEP_BEAT_MS = 10_000;

/** A worker that does nothing at all while Marra is paused, and takes up its work again afterwards. */
export function workUnlessPaused(engine: Engine, dataDir: string): Worker {
  const stopping = new AbortController();
  const watching = watch(engine, stopping.signal);
  const keep = (): void => {
    try {
      if (engine.pause?.last) keepLastBeat(dataDir, engine.pause.last);
    } catch (error) {
      clearInterval(keeping);
      engine.log.warn({ error: describeError(error) }, 'a restore will go unnoticed if every process restarts');
    }
  };
  const keeping = setInterval(keep, KEEP_BEAT_MS);
  return {
    async stop(): Promise<void> {
      stopping.abort();
      await watching;
      keep();
      clearInterval(keeping);
    },
  };
}

async function watch(engine: Engine, signal: AbortSignal): Promise<void> {
  let worker: Worker | null = null;
  let wasPaused = false;
  while (!signal.aborted) {
    try {
      const isPaused = (await engine.pause?.isOn()) ?? false;
      if (isPaused && !wasPaused) engine.log.error(PAUSE_NOTICE);
      wasPaused = isPaused;
      if (isPaused) await worker?.stop();
      worker = isPaused ? null : (worker ?? startWorker(engine));
    } catch (error) {
      // A worker that is running says so itself.
      if (!worker) engine.log.error({ error: describeError(error) }, 'could not reach the database');
    }
    await rest(WATCH_MS, signal);
  }
  await worker?.stop();
}
