import type { Job as Claimed, PgBoss } from 'pg-boss';
import type { Engine } from '@/lib/payments/engine';
import { describeError } from '@/lib/platform/log';
import { batched } from '@/lib/store/batched';
import type { Job } from './job';

const MAX_SETTLE_BATCH = 500;
const MAX_ERROR_LENGTH = 500;
/** A group's share shrinks as the worker fills, so that it takes hundreds of stuck groups to leave no room. */
const ROOM_PER_SHARE = 16;

interface Ending {
  claimed: Claimed;
  /** Null if the try succeeded. */
  error: string | null;
}

/** Runs one queue's jobs side by side. pg-boss's own `work` waits for a whole batch, and so for its slowest job. */
export class QueueRunner {
  private readonly running = new Map<Claimed, Promise<void>>();
  private claiming: Promise<void> | null = null;
  private isWanted = false;
  private isStopped = false;
  private readonly settle = batched((endings: Ending[]) => this.record(endings), {
    maxSize: MAX_SETTLE_BATCH,
    maxRunning: 1,
  });

  constructor(
    private readonly engine: Engine,
    private readonly boss: PgBoss,
    private readonly job: Job,
  ) {}

  /** Claims due jobs until there are none, or no room for them. */
  wake(): void {
    this.isWanted = true;
    this.claiming ??= this.engine.background(this.claimWhileWanted()).then(() => {
      this.claiming = null;
    });
  }

  /** Tells pg-boss that the jobs in hand are still being worked on. */
  async beat(): Promise<void> {
    if (this.running.size > 0) await this.boss.touch(this.job.queue.name, [...this.running.keys()]);
  }

  /** Claims nothing more, and resolves once the jobs in hand are done. */
  async stop(): Promise<void> {
    this.isStopped = true;
    await this.claiming;
    await Promise.all(this.running.values());
  }

  /** Makes one try, and records how it ended. */
  async run(claimed: Claimed): Promise<void> {
    const { queue, handle } = this.job;
    const { id: jobId, retryCount, data } = claimed;
    const deadline = new AbortController();
    const timeUp = new Promise((_, reject) => {
      deadline.signal.addEventListener('abort', () => reject(deadline.signal.reason));
    });
    const timer = setTimeout(() => deadline.abort(new Error('The job timed out')), queue.timeoutSeconds * 1000);
    const jobTry = { jobId, number: retryCount + 1, isLast: retryCount >= queue.retry.limit, signal: deadline.signal };
    let error: string | null = null;
    try {
      await Promise.race([handle(this.engine, data, jobTry), timeUp]);
    } catch (thrown) {
      const described = describeError(thrown);
      this.engine.log.warn({ queue: queue.name, jobId, try: jobTry.number, error: described }, 'job failed');
      // PostgreSQL's JSON takes neither a NUL nor half of a surrogate pair.
      error = (described.message || described.name).slice(0, MAX_ERROR_LENGTH).replace(/[\0\p{Cs}]/gu, '');
    } finally {
      clearTimeout(timer);
    }
    await this.settle({ claimed, error });
  }

  private async claimWhileWanted(): Promise<void> {
    while (this.isWanted && !this.isStopped) {
      this.isWanted = false;
      await this.claimRound();
    }
  }

  /** Gives each group one turn, however many of its jobs are older than the others'. */
  private async claimRound(): Promise<void> {
    const { name, maxRunning, maxRunningPerGroup } = this.job.queue;
    const served = new Set<string>();
    while (!this.isStopped && this.running.size < maxRunning) {
      const room = maxRunning - this.running.size;
      const share = Math.min(maxRunningPerGroup ?? room, Math.ceil(room / ROOM_PER_SHARE));
      // A whole batch may be one group's, so a group is left out unless a whole batch fits in its share.
      const batchSize = maxRunningPerGroup ? Math.ceil(share / 2) : room;
      const ignoreGroups = [...served, ...this.groupsRunningOver(share - batchSize)];
      const batch = await this.boss.fetch<object>(name, { batchSize, ignoreGroups });
      for (const claimed of batch) {
        if (claimed.groupId) served.add(claimed.groupId);
        this.start(claimed);
      }
      if (batch.length < batchSize) return;
      this.isWanted = true;
    }
  }

  private groupsRunningOver(limit: number): string[] {
    const counts = new Map<string, number>();
    for (const { groupId } of this.running.keys()) {
      if (groupId) counts.set(groupId, (counts.get(groupId) ?? 0) + 1);
    }
    return [...counts].filter(([, count]) => count > limit).map(([group]) => group);
  }

  private start(claimed: Claimed): void {
    const finished = this.engine.background(this.run(claimed)).then(() => {
      this.running.delete(claimed);
      this.wake();
    });
    this.running.set(claimed, finished);
  }

  /** Tries that ended alike share a statement. If it fails their heartbeats stop, and they are retried. */
  private async record(endings: Ending[]): Promise<undefined[]> {
    const { name } = this.job.queue;
    for (const message of new Set(endings.map(({ error }) => error))) {
      const alike = endings.filter(({ error }) => error === message).map(({ claimed }) => claimed);
      await (message === null ? this.boss.complete(name, alike) : this.boss.fail(name, alike, { message }));
    }
    return [];
  }
}
