import type { Engine } from '@/lib/payments/engine';
import type { JobTry, Queue } from '@/lib/store/jobs';

export interface Job<Data extends object = object> {
  queue: Queue<Data>;
  /** Fails its try by throwing, and the error's message is stored. It may run twice, so it must be safe to repeat. */
  handle(engine: Engine, data: Data, jobTry: JobTry): Promise<unknown>;
  /** A cron expression in UTC. Each time, one job with empty data is enqueued among all workers. */
  schedule?: string;
}

/** Checks a handler against its queue's data. */
export function job<Data extends object>(queue: Queue<Data>, handle: Job<Data>['handle'], schedule?: string): Job {
  return { queue, handle, schedule };
}
