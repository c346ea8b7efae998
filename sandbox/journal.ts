import { appendFileSync, closeSync, ftruncateSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';

const NEWLINE = 0x0a;

export interface Journal<Entry> {
  /** When this returns the operating system has the entry, so it outlives a killed process. */
  append(entry: Entry): void;
  close(): void;
}

/** Opens a file of JSON lines, and hands each entry that it holds to `replay`. */
export function openJournal<Entry>(path: string, replay: (entry: Entry) => void): Journal<Entry> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const file = openSync(path, 'a+', 0o600);
  let wholeBytes = replayLines(path, readFileSync(file), replay);
  // A line without its newline was never answered for. It goes, or the next line would be joined to it.
  ftruncateSync(file, wholeBytes);
  return {
    append(entry): void {
      const line = Buffer.from(`${JSON.stringify(entry)}\n`);
      try {
        appendFileSync(file, line);
      } catch (error) {
        ftruncateSync(file, wholeBytes);
        throw error;
      }
      wholeBytes += line.length;
    },
    close: () => closeSync(file),
  };
}

/** Returns the length of the whole lines. */
function replayLines<Entry>(path: string, content: Buffer, replay: (entry: Entry) => void): number {
  let start = 0;
  for (let end = content.indexOf(NEWLINE); end !== -1; end = content.indexOf(NEWLINE, start)) {
    try {
      replay(JSON.parse(content.toString('utf8', start, end)));
    } catch (cause) {
      throw new Error(`${path} is damaged at byte ${start}`, { cause });
    }
    start = end + 1;
  }
  return start;
}
