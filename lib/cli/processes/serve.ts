import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { stopRequested } from '@/lib/cli/exit';
import { flushLog, log } from '@/lib/platform/log';

/** Work that is cut off after this is not lost: it was committed before it began, and a worker takes it up. */
const DRAIN_TIMEOUT_MS = 25_000;

/** On a machine with much memory, V8 would let the heap grow to four times what is live before it collects. */
const HEAP_GROWTH = '--heap-growing-percent=40';

/** Says that a process is ready and, when it is asked to stop, gives `drain` time to finish what is in flight. */
export async function serveUntilStopped(name: string, drain: () => Promise<void>): Promise<void> {
  setFlagsFromString(HEAP_GROWTH);
  const stopping = stopRequested();
  log().info(`${name} ready`);
  process.send?.('ready', () => {});
  await stopping;
  const drained = await Promise.race([drain().then(() => true), sleep(DRAIN_TIMEOUT_MS, false)]);
  if (drained) log().info(`${name} stopped`);
  else log().warn(`${name} stopped with work in flight`);
  await flushLog();
}
