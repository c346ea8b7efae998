import { spawnSync } from 'node:child_process';
import { expect } from '@playwright/test';
import { PROJECT_ROOT } from '@/lib/cli/project';

export function expectCleanAudit(env: NodeJS.ProcessEnv, ...options: string[]): void {
  const command = ['bin/marra.js', 'audit', ...options];
  const startedAt = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd: PROJECT_ROOT, env });
  expect(status, `${stdout}${stderr}`).toBe(0);
  console.log(`The audit is clean, and took ${((performance.now() - startedAt) / 1000).toFixed(1)} s`);
}
