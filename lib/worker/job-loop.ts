import type { ConstructorOptions, PgBoss } from 'pg-boss';
import type { Engine } from '@/lib/payments/engine';
import { describeError } from '@/lib/platform/log';
import { createBoss, HEARTBEAT_SECONDS } from '@/lib/store/boss';
import { DEAD_QUEUE, fileDeadLetters } from '@/lib/store/dead-letters';
import { findDueQueues } from '@/lib/store/jobs';
import type { Job } from './job';
import { QueueRunner } from './queue-runner';
import { REST_AFTER_ERROR_MS, rest } from './rest';

const POLL_MS = 400;
/** Two beats in a row may be lost. */
const BEAT_MS = (HEARTBEAT_SECONDS * 1000) / 3;

const UPKEEP: ConstructorOptions = {
  schedule: true,
  supervise: true,
  // These two set how soon a dead worker's jobs are noticed.
  superviseIntervalSeconds: 10,
  monitorIntervalSeconds: 10,
  // Finished jobs are deleted a little at a time.
  maintenanceIntervalSeconds: 600,
  // No job here depends on another.
  flowIntervalSeconds: 3_600,
};

/** Runs `jobs` until `signal` fires, and then finishes those in hand. */
export async function runJobLoop(engine: Engine, jobs: Job[], signal: AbortSignal): Promise<void> {
  const report = (error: unknown): void => engine.log.error({ error: describeError(error) }, 'could not run jobs');
  const boss = createBoss(engine.database.pool, UPKEEP).on('error', report);
  const runners = new Map(jobs.map((job) => [job.queue.name, new QueueRunner(engine, boss, job)]));
  const heartbeat = setInterval(() => {
    for (const runner of runners.values()) runner.beat().catch(report);
  }, BEAT_MS);

  let isStarted = false;
  while (!signal.aborted) {
    try {
      if (!isStarted) await start(boss, jobs);
      isStarted = true;
      const due = await findDueQueues(engine.database.pool);
      if (signal.aborted) break;
      for (const name of due) runners.get(name)?.wake();
      if (due.includes(DEAD_QUEUE)) await fileDeadLetters(engine.database, engine.caseOwner, engine.now());
      await rest(POLL_MS, signal);
    } catch (error) {
      report(error);
      await rest(REST_AFTER_ERROR_MS, signal);
    }
  }
  await Promise.all([...runners.values()].map((runner) => runner.stop()));
  clearInterval(heartbeat);
  await boss.stop();
}

async function start(boss: PgBoss, jobs: Job[]): Promise<void> {
  await boss.start();
  for (const { queue, schedule } of jobs) {
    // A time that passed while no worker ran is made up for, once.
    await (schedule ? boss.schedule(queue.name, schedule, {}, { missed: 'once' }) : boss.unschedule(queue.name));
  }
}
