import { afterEach, beforeEach, expect, test } from 'vitest';
import { createTestDatabase, type TestDatabase } from '@/e2e/support/database';
import { type Database, openDatabase } from './database';
import { claimInstallation } from './installation';
import { beginPause, endPause, Pause } from './pause';
import { createStore } from './store';

let server: TestDatabase;
let database: Database;
beforeEach(async () => {
  server = await createTestDatabase();
  database = openDatabase(server.url);
  await claimInstallation(database, { mode: 'sandbox', secret: 'a secret' });
});
afterEach(async () => {
  await database.pool.end();
  await server.drop();
});

const set = (assignments: string) => database.pool.query(`UPDATE installation SET ${assignments}`);
const isPausedForAll = () => new Pause(database).isOn();

test('one process that sees the database go backwards pauses all, until a recovery that satisfies it', async () => {
  const witness = new Pause(database);
  expect(await witness.isOn()).toBe(false);
  const seen = witness.last;
  await set('beat = 0');
  await expect.poll(() => witness.isOn()).toBe(true);
  expect(await isPausedForAll()).toBe(true);

  await set('beat = 0');
  await endPause(database);
  expect(await new Pause(database, seen).isOn()).toBe(false);
});

test('what is remembered of another database pauses nothing', async () => {
  expect(await new Pause(database, { home: 'another', beat: '1000' }).isOn()).toBe(false);
});

test('a paused store neither loads nor commits', async () => {
  await beginPause(database);
  const store = new Pause(database).guard(createStore(database));
  await expect(store.loadPayment({ id: 'pay_1' })).rejects.toThrow('Run `marra restore`');
  await expect(store.commit(null)).rejects.toThrow('Run `marra restore`');
});

test('a backup that Marra has run on unawares is still read back from its own time', async () => {
  await set("alive_at = '2001-01-01Z', whole_until = '2001-01-01Z'");
  for (const _ of ['comes back', 'goes on']) expect(await isPausedForAll()).toBe(false);
  expect((await beginPause(database)).wholeUntil).toEqual(new Date('2001-01-01Z'));
});
