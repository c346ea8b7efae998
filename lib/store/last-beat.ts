import { existsSync, readFileSync } from 'node:fs';
import { dataPath } from '@/lib/platform/data-folder';
import { writePrivateFile } from '@/lib/platform/private-file';
import type { Beat } from './pause';

// A physical backup cannot tell that it is one. Only something outside the database remembers that it was further on.

export function readLastBeat(dataDir: string): Beat | null {
  const path = dataPath(dataDir, 'lastBeat');
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : null;
}

export function keepLastBeat(dataDir: string, beat: Beat | null): void {
  writePrivateFile(dataPath(dataDir, 'lastBeat'), `${JSON.stringify(beat)}\n`);
}
