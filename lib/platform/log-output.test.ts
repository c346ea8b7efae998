import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';

const LAST_WORDS = `
  import { flushLog, log } from './lib/platform/log.ts';
  process.stdin.resume().on('end', async () => {
    for (let n = 0; n < Number(process.argv[2]); n++) log().info({ n }, 'stopping');
    if (process.argv[1] === 'flush') await flushLog();
    process.exit(0);
  });`;

function start(mode: string, lines = 100) {
  const args = ['--import', 'tsx', '--input-type=module', '-e', LAST_WORDS, mode, String(lines)];
  const child = spawn(process.execPath, args, { env: { ...process.env, LOG_LEVEL: 'info' } });
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

// Some 200 lines start a write, and those after them wait behind it.
test.each([100, 300, 5_000])('the last %i lines are written before a process ends', async (lines) => {
  const child = start('flush', lines);
  child.stdin.end();
  expect((await text(child.stdout)).trim().split('\n')).toHaveLength(lines);
});

test.each(['flush', 'exit'])('a process whose reader is gone still ends, by %s', async (mode) => {
  const child = start(mode);
  await once(child.stdout.destroy(), 'close');
  child.stdin.end();
  expect(await once(child, 'exit')).toEqual([0, null]);
});
