import { randomHex } from '@/lib/platform/ids';
import { query, TEMPLATE, urlOf } from './postgres';

export interface TestDatabase {
  url: string;
  drop(): Promise<void>;
}

/** A database of the test's own: migrated, or with `empty`, holding nothing at all. */
export async function createTestDatabase({ empty = false } = {}): Promise<TestDatabase> {
  const admin = await urlOf('postgres');
  const name = `test_${randomHex()}`;
  await query(admin, `CREATE DATABASE ${name} TEMPLATE ${empty ? 'template0' : TEMPLATE}`);
  return {
    url: new URL(name, admin).href,
    async drop() {
      await query(admin, `DROP DATABASE IF EXISTS ${name} WITH (FORCE)`);
    },
  };
}
