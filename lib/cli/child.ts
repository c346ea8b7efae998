import { type ChildProcess, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { SetupError } from '@/lib/platform/setup-error';

/** Long enough for crash recovery, or for a first compilation on a busy machine. */
const READY_TIMEOUT_MS = 120_000;
const READY_POLL_MS = 20;
/** Longer than a process gives itself to drain. */
const STOP_TIMEOUT_MS = 40_000;
const LINES_IN_ERROR = 40;

export interface Program {
  name: string;
  command: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  user?: { uid: number; gid: number };
  /** Open files to pass on, from descriptor 3. */
  files?: number[];
  /** How to ask it to end. By default, SIGTERM. */
  stopSignal?: NodeJS.Signals;
  /** How to tell that it is ready. By default it says so itself, with `process.send('ready')`. */
  isReady?: (pid: number) => boolean | Promise<boolean>;
}

export type LineListener = (line: string) => void;

/** A running program that does not outlive this process. */
export class Child {
  /** Resolves with how it ended: "code 1", "SIGKILL". */
  readonly ended: Promise<string>;
  private readonly process: ChildProcess;
  private readonly lastLines: string[] = [];
  private ending: string | undefined;
  private saidReady = false;

  constructor(
    private readonly program: Program,
    onLine: LineListener,
  ) {
    const { command, args, cwd, env, user, files = [], isReady } = program;
    // In a process group of its own it does not hear Ctrl-C, so we can stop our children in order.
    this.process = spawn(command, args, {
      cwd,
      env,
      ...user,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe', ...files, isReady ? 'ignore' : 'ipc'],
    });
    const remember: LineListener = (line) => {
      if (this.lastLines.push(line) > LINES_IN_ERROR) this.lastLines.shift();
      onLine(line);
    };
    for (const input of [this.process.stdout, this.process.stderr]) {
      if (input) createInterface({ input }).on('line', remember);
    }
    this.process.on('message', (message) => {
      this.saidReady ||= message === 'ready';
    });
    this.process.on('error', (error) => remember(error.message));
    this.ended = new Promise((resolve) => {
      this.process.on('close', (code, signal) => {
        this.ending = signal ?? `code ${code}`;
        resolve(this.ending);
      });
    });
    tether(this.process, this.stopSignal);
  }

  get pid(): number | undefined {
    return this.process.pid;
  }

  /** Waits until it is ready. If it never is, it is stopped and the error holds its last words. */
  async ready(): Promise<this> {
    const { isReady = () => this.saidReady } = this.program;
    const deadline = performance.now() + READY_TIMEOUT_MS;
    while (!this.ending && performance.now() < deadline) {
      if (this.process.pid && (await isReady(this.process.pid))) return this;
      await sleep(READY_POLL_MS);
    }
    const reason = this.ending ?? `not ready after ${READY_TIMEOUT_MS / 1000} s`;
    await this.stop();
    throw this.failure(`did not start (${reason})`);
  }

  /** For a program that does one job and exits. */
  async succeeded(): Promise<void> {
    const ending = await this.ended;
    if (ending !== 'code 0') throw this.failure(`failed (${ending})`);
  }

  async stop(): Promise<void> {
    const impatience = setTimeout(() => this.process.kill('SIGKILL'), STOP_TIMEOUT_MS);
    this.process.kill(this.stopSignal);
    await this.ended;
    clearTimeout(impatience);
  }

  async kill(): Promise<void> {
    this.process.kill('SIGKILL');
    await this.ended;
  }

  private get stopSignal(): NodeJS.Signals {
    return this.program.stopSignal ?? 'SIGTERM';
  }

  private failure(what: string): SetupError {
    return new SetupError([`${this.program.name} ${what}:`, ...this.lastLines].join('\n'));
  }
}

/**
 * No code of ours runs after `kill -9`, but the system closes our pipes. A shell waits on one, and signals the
 * child's process group when it closes: when we die, or when the child does and may have left helpers behind.
 */
function tether(child: ChildProcess, signal: NodeJS.Signals): void {
  if (!child.pid) return;
  const watcher = spawn('/bin/sh', ['-c', `read _; kill -s ${signal.replace('SIG', '')} -- -${child.pid}`], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  child.on('exit', () => watcher.stdin.destroy());
}
