import type { Engine } from '@/lib/payments/engine';
import { createBoss } from '@/lib/store/boss';
import { fileDeadLetters } from '@/lib/store/dead-letters';
import type { Queue } from '@/lib/store/jobs';
import { JOBS } from './jobs';
import { QueueRunner } from './queue-runner';

/**
 * Makes one try at each job that waits in a queue, without waiting out a retry's delay, and files those that die.
 * Returns how many it tried.
 */
export async function runJobs(engine: Engine, queue: Queue<object>, jobs = JOBS): Promise<number> {
  const job = jobs.find((candidate) => candidate.queue.name === queue.name);
  if (!job) throw new Error(`The queue ${queue.name} has no handler`);
  const boss = await createBoss(engine.database.pool).start();
  try {
    const runner = new QueueRunner(engine, boss, job);
    const batch = await boss.fetch<object>(queue.name, { batchSize: 1_000, ignoreStartAfter: true });
    await Promise.all(batch.map((claimed) => runner.run(claimed)));
    await fileDeadLetters(engine.database, engine.caseOwner, engine.now());
    return batch.length;
  } finally {
    await boss.stop();
  }
}

/** Tries a queue's jobs until each has succeeded or become a dead letter. */
export async function exhaustJobs(engine: Engine, queue: Queue<object>, jobs = JOBS): Promise<void> {
  while ((await runJobs(engine, queue, jobs)) > 0);
}

/** The jobs of a queue that are not finished, oldest first. */
export async function waitingJobs<Data extends object>({ database }: Engine, queue: Queue<Data>) {
  const sql = "SELECT id, data FROM pgboss.job WHERE name = $1 AND state < 'completed' ORDER BY created_on";
  return (await database.pool.query<{ id: string; data: Data }>(sql, [queue.name])).rows;
}
