import type { Pool } from 'pg';
import { expect } from 'vitest';

/** What `act` gives or throws while the table refuses new rows, or those that fail `check`. */
export async function whileUnwritable(pool: Pool, table: string, act: () => Promise<unknown>, check = 'false') {
  await pool.query(`ALTER TABLE ${table} ADD CONSTRAINT unwritable CHECK (${check}) NOT VALID`);
  const outcome = await act().catch((error) => error);
  await pool.query(`ALTER TABLE ${table} DROP CONSTRAINT unwritable`);
  return outcome;
}

/**
 * Runs `act` twice. While its entry cannot be written, it must fail and leave `read` as it was. Then it must change
 * `read`, and add one entry, which is returned.
 */
export async function expectOnlyWithEntry(
  pool: Pool,
  action: string,
  read: () => Promise<unknown>,
  act: () => Promise<unknown>,
) {
  const entries = async () =>
    (await pool.query('SELECT * FROM staff_actions WHERE action = $1 ORDER BY id', [action])).rows;
  const [before, entriesBefore] = [await read(), await entries()];

  expect(String(await whileUnwritable(pool, 'staff_actions', act, `action <> '${action}'`))).toContain('unwritable');
  expect(await read()).toEqual(before);

  await act();
  expect(await read()).not.toEqual(before);
  const added = (await entries()).slice(entriesBefore.length);
  expect(added).toHaveLength(1);
  return added[0];
}

/** Reads every row of the tables. */
export const contentsOf = (pool: Pool, tables: string[]) => () =>
  Promise.all(tables.map(async (table) => (await pool.query(`SELECT * FROM ${table} ORDER BY id`)).rows));
