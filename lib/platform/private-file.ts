import { randomBytes, randomUUID } from 'node:crypto';
import {
  accessSync,
  constants,
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { SetupError } from './setup-error';

const SECRET_BYTES = 32;

/** A folder that exists already keeps its permissions. */
export function makePrivateFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    accessSync(path, constants.W_OK);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new SetupError(`Cannot write in ${path} (${code}). Set MARRA_DATA_DIR to a folder of your own.`);
  }
}

/** Only the owner can read the file, and a crash leaves either the old text or the new. */
export function writePrivateFile(path: string, text: string): void {
  renameSync(writeDraft(path, text), path);
}

/** The random secret kept at `path`. The first caller makes it, and any who race with that one get the same. */
export function keptSecret(path: string): string {
  if (!existsSync(path)) {
    const draft = writeDraft(path, `${randomBytes(SECRET_BYTES).toString('hex')}\n`);
    try {
      // Unlike a rename, a link never replaces a file.
      linkSync(draft, path);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(path, 'utf8').trim();
}

function writeDraft(path: string, text: string): string {
  makePrivateFolder(dirname(path));
  const draft = `${path}.${randomUUID()}`;
  writeFileSync(draft, text, { mode: 0o600, flush: true });
  return draft;
}
