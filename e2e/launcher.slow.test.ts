import { execSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectPaidOnce, POSTGRES, pasteCurl } from './launcher.fixtures';
import { newInstallation } from './support/launcher';
import { stillRunning } from './support/run-npm';

const LAUNCHER = /bin\/marra\.js/;

test.each(['npm', 'the launcher', 'every process'])(
  'after kill -9 of %s, nothing is left and a start works',
  async (who) => {
    const marra = await newInstallation();
    const first = await marra.start();
    const { reference } = pasteCurl(first.output());
    const started = first.descendants();

    if (who === 'every process') {
      // Frozen first, so that none of them gets to tidy up after another.
      for (const signal of ['STOP', 'KILL'])
        execSync(`kill -s ${signal} ${started.join(' ')} || true`, { stdio: 'ignore' });
    } else {
      process.kill(who === 'npm' ? first.pid : first.pidOf(LAUNCHER), 'SIGKILL');
    }
    await expect.poll(() => stillRunning(started)).toEqual([]);

    await marra.start();
    await expectPaidOnce(marra, reference);
  },
);

test('a crashed web process or database is reported, and started again', async () => {
  const marra = await newInstallation();
  const running = await marra.start();
  const { reference } = pasteCurl(running.output());

  for (const [name, command] of [
    ['web', /server\/web\.js/],
    ['PostgreSQL', POSTGRES],
  ] as const) {
    process.kill(running.pidOf(command), 'SIGKILL');
    await expect.poll(running.output).toContain(`${name} ended unexpectedly (SIGKILL)`);
    await expect.poll(async () => (await fetch(`${marra.url}/api/health`)).status).toBe(200);
  }
  await expectPaidOnce(marra, reference);
});

test('a deleted demo.json is replaced, for the same merchant', async () => {
  const marra = await newInstallation();
  const first = await marra.start();
  const { reference } = pasteCurl(first.output());
  await first.ctrlC();
  rmSync(join(marra.dataDir, 'demo.json'));

  await marra.start();
  await expectPaidOnce(marra, reference);
});

test('web, worker and sandbox also run one by one', async () => {
  const marra = await newInstallation();
  const whole = await marra.start();
  await whole.ctrlC();

  const web = await marra.serve('web', 'web ready');
  const others = [await marra.serve('worker', 'worker ready'), await marra.serve('sandbox', 'provider is ready')];
  await expectPaidOnce(marra, pasteCurl(whole.output()).reference);

  for (const one of [...others, web]) expect(await one.ctrlC()).toBe('code 0');
  expect(readdirSync(join(marra.dataDir, 'postgres'))).not.toContain('postmaster.pid');
});
