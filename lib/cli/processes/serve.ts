import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { stopRequested } from '@/lib/cli/exit';
import { flushLog, log } from '@/lib/platform/log';

/** Work that is cut off after this is not lost: it was committed before it began, and a worker takes it up. */
const DRAIN_TIMEOUT_MS = 25_000;

/** On a machine with much memory, V8 would let the heap grow to four times what is live before it collects. */
const HEAP_GROWTH = '--heap-growing-percent=40';
/**
 * V8 takes the objects of requests that wait on the database for long-lived, and makes the next ones in its old heap.
 * Once dead, they keep alive all that they point to until a full collection.
 */
const ALL_BORN_YOUNG = '--no-allocation-site-pretenuring';

/** Says that a process is ready and, when it is asked to stop, gives `drain` time to finish what is in flight. */
export async function serveUntilStopped(name: string, drain: () => Promise<void>): Promise<void> {
  for (const flag of [HEAP_GROWTH, ALL_BORN_YOUNG]) setFlagsFromString(flag);
  const stopping = stopRequested();
  log().info(`${name} ready`);
  process.send?.('ready', () => {});
  await stopping;
  const drained = await Promise.race([drain().then(() => true), sleep(DRAIN_TIMEOUT_MS, false)]);
  if (drained) log().info(`${name} stopped`);
  else log().warn(`${name} stopped with work in flight`);
  await flushLog();
}
