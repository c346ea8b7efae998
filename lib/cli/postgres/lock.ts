import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const LOCK_FILE = 'postmaster.pid';

/** The server that has a cluster open. */
export interface Holder {
  pid: number;
  /** False while it starts, recovers or stops. */
  ready: boolean;
}

/** Reads the lock file that PostgreSQL keeps in a cluster, as `pg_ctl` does. */
export function holderOf(cluster: string): Holder | null {
  const lines = readIfThere(join(cluster, LOCK_FILE)).split('\n');
  const pid = Number(lines[0]);
  return pid > 0 && isServer(pid) ? { pid, ready: lines[7]?.trim() === 'ready' } : null;
}

/**
 * PostgreSQL takes any process with the lock's id for a server, even a zombie, or a stranger after a reboot.
 * Removing the file is safe, because it also refuses a cluster whose shared memory is still in use.
 */
export function removeStaleLock(cluster: string): void {
  if (!holderOf(cluster)) rmSync(join(cluster, LOCK_FILE), { force: true });
}

function isServer(pid: number): boolean {
  if (existsSync('/proc/self/stat')) return /^\d+ \(postgres\) [^Z]/.test(readIfThere(`/proc/${pid}/stat`));
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** These files vanish when their process ends, which may be at any moment. */
function readIfThere(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    if (['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code ?? '')) return '';
    throw error;
  }
}
