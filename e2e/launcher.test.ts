import { execSync } from 'node:child_process';
import { readdirSync, rmSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { LOOPBACK, listen } from '@/lib/cli/ports';
import { readDemoCredentials } from '@/lib/platform/demo';
import { quickStart } from './docs/manual';
import { createTestDatabase } from './support/database';
import { callApi } from './support/http';
import { newInstallation } from './support/launcher';
import { reservePort } from './support/ports';
import { query } from './support/postgres';
import { LIVE_SETTINGS } from './support/process';
import { stillRunning } from './support/run-npm';
import { sandboxControl } from './support/sandbox-control';

const LAUNCHER = /bin\/marra\.js/;
const POSTGRES = /\/postgres -D/;
const LIVE = { ...LIVE_SETTINGS, SANDBOX_PORT: '' };

type Installation = Awaited<ReturnType<typeof newInstallation>>;

function pasteCurl(output: string) {
  const [command] = /^ {2}curl (.*\\\n)*.*/m.exec(output) ?? [''];
  return JSON.parse(execSync(command, { encoding: 'utf8', stdio: 'pipe' }));
}

async function expectPaidOnce({ url, sandboxUrl, dataDir }: Installation, reference: string) {
  const headers = { authorization: `Bearer ${readDemoCredentials(dataDir)?.api_key}` };
  const read = () => callApi('GET', `${url}/api/v1/payments/${reference}`, { headers });
  await expect.poll(read).toMatchObject({ body: { status: 'succeeded' } });
  expect(await sandboxControl(sandboxUrl).movements()).toMatchObject([{ kind: 'charge', reference, amount: 4500 }]);
}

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
