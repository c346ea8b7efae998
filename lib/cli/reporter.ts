import { EXIT } from './exit';

/** Where the work of starting and supervising is told. */
export interface Reporter {
  /** Progress, for a person. */
  say(message: string): void;
  /** A line that a child process printed. */
  output(name: string, line: string): void;
  /** A process keeps crashing, and will not be started again. */
  gaveUp(message: string): void;
}

/** For a command that has no log file. Standard output is left to the process's own JSON log. */
export const plainReporter: Reporter = {
  say: (message) => console.error(message),
  output: () => {},
  gaveUp(message: string): void {
    console.error(message);
    process.exit(EXIT.notDone);
  },
};
