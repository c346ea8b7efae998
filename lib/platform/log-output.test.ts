import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';

const LAST_WORDS = `
  import { flushLog, log } from './lib/platform/log.ts';
  process.stdin.resume().on('end', async () => {
    for (let n = 0; n < 100; n++) log().info({ n }, 'stopping');
    if (process.argv[1] === 'flush') await flushLog();
    process.exit(0);
  });`;

function start(mode: string) {
  const args = ['--import', 'tsx', '--input-type=module', '-e', LAST_WORDS, mode];
  const child = spawn(process.execPath, args, { env: { ...process.env, LOG_LEVEL: 'info' } });
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

test('the last lines are written before a process ends', async () => {
  const child = start('flush');
  child.stdin.end();
  expect((await text(child.stdout)).trim().split('\n')).toHaveLength(100);
});

test.each(['flush', 'exit'])('a process whose reader is gone still ends, by %s', async (mode) => {
  const child = start(mode);
  await once(child.stdout.destroy(), 'close');
  child.stdin.end();
  expect(await once(child, 'exit')).toEqual([0, null]);
});
