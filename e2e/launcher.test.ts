import { readdirSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { LOOPBACK, listen } from '@/lib/cli/ports';
import { readDemoCredentials } from '@/lib/platform/demo';
import { quickStart } from './docs/manual';
import { expectPaidOnce, POSTGRES, pasteCurl } from './launcher.fixtures';
import { createTestDatabase } from './support/database';
import { newInstallation } from './support/launcher';
import { reservePort } from './support/ports';
import { query } from './support/postgres';
import { LIVE_SETTINGS } from './support/process';
import { stillRunning } from './support/run-npm';

const LIVE = { ...LIVE_SETTINGS, SANDBOX_PORT: '' };

test("the README's start prints a curl that charges once, Ctrl-C leaves nothing, and a second has it all", async () => {
  const [[program, ...words] = [], ...rest] = quickStart('README.md').map((command) => command.split(' '));
  // The only other command is the one that runs this test.
  expect([program, rest]).toEqual(['npm', [['npm', 'test']]]);
  const marra = await newInstallation();
  const first = await marra.start({}, words);
  const demo = readDemoCredentials(marra.dataDir);
  for (const text of [`${marra.url}/shop`, `${marra.url}/console`, demo?.operator.email, demo?.operator.password]) {
    expect(first.output()).toContain(text);
  }
  const { reference } = pasteCurl(first.output());
  expect(pasteCurl(first.output()).reference).toBe(reference);
  await expectPaidOnce(marra, reference);
  expect(first.output()).not.toContain('"level"');
  expect(readdirSync(marra.dataDir).filter((name) => statSync(join(marra.dataDir, name)).mode & 0o077)).toEqual([]);

  const started = first.descendants();
  expect(stillRunning(started).join()).toMatch(POSTGRES);
  expect(await first.ctrlC()).toBe('code 0');
  await expect.poll(() => stillRunning(started)).toEqual([]);

  const second = await marra.start();
  expect(second.output()).not.toMatch(/Installing|Creating|Applied|Building/);
  expect(readDemoCredentials(marra.dataDir)).toEqual(demo);
  await expectPaidOnce(marra, reference);
});

test('a port in use is one line', async () => {
  const marra = await newInstallation();
  const occupant = createServer();
  await listen(occupant, { host: LOOPBACK, port: marra.port, setting: 'PORT' });
  onTestFinished(() => void occupant.close());

  const stderr = `Port ${marra.port} is in use. Stop what is listening there, or set PORT to another port.\n`;
  expect(marra.run('start')).toMatchObject({ status: 2, stdout: '', stderr });
});

test('a second start on a data folder is refused, while other commands share its database', async () => {
  const marra = await newInstallation();
  const running = await marra.start();

  const elsewhere = { PORT: String(await reservePort()), SANDBOX_PORT: String(await reservePort()) };
  expect(marra.run('start', elsewhere)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('already running'),
  });
  expect(marra.run('migrate').status).toBe(0);
  await expectPaidOnce(marra, pasteCurl(running.output()).reference);
});

test('a database refuses the other mode, and another secret', async () => {
  const marra = await newInstallation();
  expect(marra.run('migrate').status).toBe(0);

  expect(marra.run('start', LIVE)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^This is a sandbox database.*\n$/),
  });
  expect(marra.run('start', { MARRA_SECRET: LIVE.MARRA_SECRET })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('another secret'),
  });
});

test('live mode has no demo and no sandbox provider', async () => {
  const database = await createTestDatabase({ empty: true });
  onTestFinished(database.drop);
  const marra = await newInstallation({ ...LIVE, DATABASE_URL: database.url });
  const running = await marra.start();

  expect((await fetch(`${marra.url}/api/health`)).status).toBe(200);
  expect((await fetch(`${marra.url}/shop`)).status).toBe(404);
  expect(stillRunning(running.descendants()).join()).not.toMatch(/sandbox\/main|\/postgres -D/);
  expect(await query(database.url, 'SELECT id FROM merchants UNION SELECT id FROM operators')).toEqual([]);
  expect(readdirSync(marra.dataDir)).toEqual(['marra.log']);
  expect(marra.run('sandbox')).toMatchObject({ status: 2, stderr: 'Live mode has no sandbox provider.\n' });
});
