import { Child, type Program } from './child';
import type { Reporter } from './reporter';

const FIRST_RESTART_DELAY_MS = 250;
const MAX_RESTART_DELAY_MS = 10_000;
/** About a minute of trying. After that, whatever runs Marra is better placed to act. */
const MAX_RESTARTS_IN_A_ROW = 10;
/** A process that ran this long had recovered, and its next crash begins a new row. */
const HEALTHY_AFTER_MS = 30_000;

/** Keeps a program running. */
export class Supervisor {
  private child: Child | undefined;
  private restartsInARow = 0;
  private restartTimer: NodeJS.Timeout | undefined;
  private retiring: Promise<unknown> = Promise.resolve();
  private stopped = false;

  /** `program` is called before every start. */
  constructor(
    private readonly program: () => Program,
    private readonly reporter: Reporter,
  ) {}

  /** A program that cannot start the first time is an error, not a crash to recover from. */
  async start(): Promise<void> {
    const child = this.spawn();
    try {
      await child.ready();
    } catch (error) {
      await this.stop();
      throw error;
    }
  }

  /** Starts it afresh, as after a change to its code. */
  async restart(): Promise<void> {
    await this.retire();
    this.restartsInARow = 0;
    if (!this.stopped && !this.child) this.spawn();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await this.retire();
  }

  private async retire(): Promise<void> {
    clearTimeout(this.restartTimer);
    if (this.child) this.retiring = this.child.stop();
    this.child = undefined;
    await this.retiring;
  }

  private spawn(): Child {
    const program = this.program();
    const startedAt = performance.now();
    const child = new Child(program, (line) => this.reporter.output(program.name, line));
    this.child = child;
    void child.ended.then((ending) => {
      if (this.child === child) this.recover(program.name, ending, performance.now() - startedAt);
    });
    return child;
  }

  private recover(name: string, ending: string, ranForMs: number): void {
    if (ranForMs >= HEALTHY_AFTER_MS) this.restartsInARow = 0;
    if (this.restartsInARow === MAX_RESTARTS_IN_A_ROW) {
      this.reporter.gaveUp(`${name} ended (${ending}) after ${MAX_RESTARTS_IN_A_ROW} restarts in a row.`);
      return;
    }
    const delayMs = Math.min(FIRST_RESTART_DELAY_MS * 2 ** this.restartsInARow++, MAX_RESTART_DELAY_MS);
    this.restartTimer = setTimeout(() => {
      this.reporter.say(`${name} ended unexpectedly (${ending}). Starting it again.`);
      this.spawn();
    }, delayMs);
  }
}
