import { execFile } from 'node:child_process';
import { environmentWith } from '@/e2e/support/process';
import { PROJECT_ROOT } from './project';

/** Runs the real command with these settings and no others. */
export function marra(settings: Record<string, string>, args: string[], input = '') {
  const options = { cwd: PROJECT_ROOT, env: environmentWith(settings) };
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, ['dist/server/marra.js', ...args], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ).stdin?.end(input);
  });
}
