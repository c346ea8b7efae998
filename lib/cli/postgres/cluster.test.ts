import { chmodSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { query, testFolder } from '@/e2e/support/postgres';
import { startPrivateDatabase } from './cluster';

async function start(dataDir: string) {
  const database = await startPrivateDatabase(dataDir, { say: vi.fn(), output: vi.fn(), gaveUp: vi.fn() });
  let stopping: Promise<void> | undefined;
  const stop = () => (stopping ??= database.stop());
  onTestFinished(stop);
  return { url: database.url, stop };
}

test('is durable, UTF-8 and closed to strangers, in any locale and under a long, private path', async () => {
  vi.stubEnv('LC_ALL', 'xx_YY.ISO-8859-6');
  onTestFinished(() => void vi.unstubAllEnvs());
  const home = join(testFolder(), "مجلد o'long ".repeat(10));
  mkdirSync(home);
  chmodSync(home, 0o700);
  const { url } = await start(join(home, 'data'));

  expect(
    await query(
      url,
      `SELECT current_setting('fsync') AS fsync, current_setting('listen_addresses') AS listens,
         pg_encoding_to_char(encoding) AS encoding, datcollate FROM pg_database WHERE datname = current_database()`,
    ),
  ).toEqual([{ fsync: 'on', listens: '127.0.0.1', encoding: 'UTF8', datcollate: 'C' }]);
  const stranger = Object.assign(new URL(url), { password: 'guess' }).href;
  await expect(query(stranger, 'SELECT 1')).rejects.toThrow('password authentication failed');
  expect(statSync(home).mode & 0o777).toBe(0o700);
});

// Only Linux says what a process is.
test.runIf(process.platform === 'linux')(
  'starts over a lock whose process id now belongs to something else',
  async () => {
    const dataDir = testFolder();
    const first = await start(dataDir);
    await query(first.url, 'CREATE TABLE kept AS SELECT 1 AS n');
    await first.stop();
    writeFileSync(join(dataDir, 'postgres', 'postmaster.pid'), `${process.pid}\n\n\n\n\n\n\nready\n`);

    expect(await query((await start(dataDir)).url, 'SELECT n FROM kept')).toEqual([{ n: 1 }]);
  },
);
