import { spawnSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { Child, type Program } from '@/lib/cli/child';

/** A program that is there to be killed and frozen, with all the processes that it has started. */
export class Victim {
  /** How often it has ended without being told to. */
  crashes = 0;
  private child: Child | null = null;

  constructor(
    private readonly program: Program,
    private readonly logFile: string,
  ) {}

  async start(): Promise<this> {
    const child = new Child(this.program, (line) => appendFileSync(this.logFile, `${line}\n`));
    this.child = child;
    await child.ready();
    void child.ended.then(() => {
      if (this.child === child) this.crashes += 1;
    });
    return this;
  }

  async kill(): Promise<void> {
    const { child } = this;
    this.freeze();
    this.signal('SIGKILL');
    this.child = null;
    await child?.ended;
  }

  freeze(): void {
    this.signal('SIGSTOP');
  }

  thaw(): void {
    this.signal('SIGCONT');
  }

  /** PostgreSQL's processes each lead a group of their own, so they are found by their parent. */
  private signal(signal: NodeJS.Signals): void {
    const pid = this.child?.pid;
    if (!pid) return;
    // First, so that it starts no more of them.
    if (signal === 'SIGSTOP') send(pid, signal);
    const children = spawnSync('pgrep', ['-P', String(pid)], { encoding: 'utf8' }).stdout.match(/\d+/g) ?? [];
    for (const each of [...children.map(Number), pid]) send(each, signal);
  }
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
}
