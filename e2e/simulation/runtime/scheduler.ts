export const START = Date.UTC(2027, 2, 1, 9);

/** Anything that runs code, and can stop doing so: a process of Marra's, a tab, a merchant's server, a provider. */
export class Host {
  isAlive = true;
  frozenUntil = 0;
  /** How far its wall clock is from the true time. */
  skewMs = 0;
  /** What `perProcess` keeps. */
  readonly values = new Map<string, unknown>();

  constructor(readonly name: string) {}
}

export interface Task {
  at: number;
  host: Host;
  /** Null once it is canceled. */
  run: (() => void) | null;
}

/**
 * Virtual time. It runs one task, and then every promise that the task settled, before the next. Hosts reach each
 * other only through tasks, so `host` is always the one whose code is running.
 */
export class Scheduler {
  now = START;
  host = new Host('world');
  /** Latest first. */
  private readonly queue: Task[] = [];

  after(delayMs: number, host: Host, run: () => void): Task {
    const task = { at: this.now + Math.ceil(delayMs), host, run };
    this.insert(task);
    return task;
  }

  sleep(delayMs: number): Promise<void> {
    return new Promise((resolve) => this.after(delayMs, this.host, resolve));
  }

  /** Ends when nothing is left to happen before `end`, or when `shouldStop` says so. */
  async runUntil(end: number, shouldStop: () => boolean): Promise<void> {
    for (let task = this.queue.pop(); task && task.at <= end && !shouldStop(); task = this.queue.pop()) {
      if (!task.run || !task.host.isAlive) continue;
      if (task.at < task.host.frozenUntil) {
        task.at = task.host.frozenUntil;
        this.insert(task);
        continue;
      }
      this.now = task.at;
      this.host = task.host;
      task.run();
      // Asked for from a microtask, a tick comes only once no microtask is left.
      await new Promise((resolve) => process.nextTick(resolve));
    }
  }

  /** Of tasks that are due together, the one that was asked for first runs first. */
  private insert(task: Task): void {
    const { queue } = this;
    let place = queue.length;
    for (; place > 0 && queue[place - 1].at <= task.at; place--) queue[place] = queue[place - 1];
    queue[place] = task;
  }
}
