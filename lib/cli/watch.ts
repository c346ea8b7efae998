import { watch } from 'chokidar';
import { projectPath } from './project';

/** An editor's save or a checkout is a burst of changes, and deserves one reload. */
const SETTLE_MS = 200;

/** Calls `reload` after files under `folder` change. `matters` gets a path relative to that folder. */
export function watchSources(folder: string, matters: (path: string) => boolean, reload: () => void): void {
  let timer: NodeJS.Timeout | undefined;
  // Node 20's own recursive watch loses a file that an editor saves by renaming.
  watch('.', { cwd: projectPath(folder), ignoreInitial: true }).on('all', (_event, path) => {
    if (!path.endsWith('.ts') || /\.(test|fixtures)\.ts$/.test(path) || !matters(path)) return;
    clearTimeout(timer);
    timer = setTimeout(reload, SETTLE_MS);
  });
}
