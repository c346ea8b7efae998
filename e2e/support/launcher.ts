import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { PROJECT_ROOT } from '@/lib/cli/project';
import { readSettings } from '@/lib/platform/settings';
import { reservePort } from './ports';
import { testFolder } from './postgres';
import { environmentWith } from './process';
import { runNpm } from './run-npm';

const COMMAND_TIMEOUT_MS = 100_000;

type Given = Record<string, string>;

/** A data folder and ports, on which the real `marra` command is run as a person would run it. */
export async function newInstallation(given: Given = {}) {
  const [port, sandboxPort] = await Promise.all([reservePort(), reservePort()]);
  const own = { PORT: String(port), SANDBOX_PORT: String(sandboxPort), MARRA_DATA_DIR: join(testFolder(), 'data') };
  const envWith = (more: Given = {}) => environmentWith({ ...own, ...given, ...more });
  const { localUrl: url, sandboxUrl, dataDir } = readSettings(envWith());
  return {
    url,
    sandboxUrl,
    dataDir,
    port,
    /** Runs `npm start` until it is ready. It is stopped when the test ends. */
    start: (more?: Given, words = ['start']) => runNpm(words, envWith(more), 'Press Ctrl-C', onTestFinished),
    /** Runs a command that stays up, until it prints `readyText`. */
    serve: (command: string, readyText: string) =>
      runNpm(['run', 'marra', '--', command], envWith(), readyText, onTestFinished),
    /** Runs a command that is expected to end by itself. */
    run(command: string, more?: Given, input?: string) {
      const options = { cwd: PROJECT_ROOT, env: envWith(more), encoding: 'utf8', timeout: COMMAND_TIMEOUT_MS } as const;
      return spawnSync(process.execPath, ['bin/marra.js', ...command.split(' ')], { ...options, input });
    },
  };
}
