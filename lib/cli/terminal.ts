import { appendFileSync, renameSync, statSync } from 'node:fs';
import { dataPath } from '@/lib/platform/data-folder';
import { makePrivateFolder } from '@/lib/platform/private-file';
import type { Reporter } from './reporter';

/** The log moves to `marra.log.1` at this size, so the two together stay under twice this. */
const MAX_LOG_BYTES = 50 * 1024 * 1024;
/** pino writes its level first: 50 is error, and 60 is fatal. */
const ROUTINE_JSON = /^\{"level":(?![56]0\b)/;
const POSTGRES_TROUBLE = /\bPANIC:/;

/** The reporter of `marra start`. Everything goes to the log file, and only what needs a person to the terminal. */
export class Terminal implements Reporter {
  readonly logPath: string;
  /** Resolves if a process is given up on. */
  readonly failed: Promise<void>;
  /** Until all is up, a process that fails has its last words quoted in the error, and they should appear once. */
  showsTrouble = false;
  private fail = (): void => {};
  private unwritten = '';

  constructor(dataDir: string) {
    makePrivateFolder(dataDir);
    this.logPath = dataPath(dataDir, 'log');
    this.failed = new Promise((resolve) => {
      this.fail = resolve;
    });
    process.on('exit', () => this.flush());
  }

  say(message: string): void {
    console.log(message);
    this.record('marra', message);
  }

  output(name: string, line: string): void {
    this.record(name, line);
    const isTrouble = name === 'PostgreSQL' ? POSTGRES_TROUBLE.test(line) : !ROUTINE_JSON.test(line);
    if (this.showsTrouble && isTrouble && line.trim()) console.error(`[${name}] ${line}`);
  }

  gaveUp(message: string): void {
    this.say(message);
    this.fail();
  }

  private record(name: string, line: string): void {
    if (!this.unwritten) setImmediate(() => this.flush());
    this.unwritten += `[${name}] ${line}\n`;
  }

  private flush(): void {
    try {
      appendFileSync(this.logPath, this.unwritten, { mode: 0o600 });
      if (statSync(this.logPath).size > MAX_LOG_BYTES) renameSync(this.logPath, `${this.logPath}.1`);
    } catch {
      // A log that cannot be written is no reason to stop taking payments, and its lines should still be seen.
      process.stderr.write(this.unwritten);
    }
    this.unwritten = '';
  }
}
