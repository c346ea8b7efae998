import type { DatabaseError } from 'pg';
import { batched } from './batched';
import type { Database } from './database';

export const READS = { maxSize: 500, maxRunning: 2 };
const DATA_EXCEPTION = '22';

/**
 * A query that concurrent callers share. Each of its parameters is an array with one value from each caller, and
 * each row says whose it is by that caller's position `n`, counted from one.
 */
export function sharedQuery<Row>({ pool }: Database, sql: string): (values: unknown[]) => Promise<Row | null> {
  async function run(asked: unknown[][]): Promise<(Row | null)[]> {
    const parameters = asked[0]?.map((_, index) => asked.map((values) => values[index]));
    const { rows } = await pool.query(sql, parameters);
    const found = new Map<number, Row>(rows.map(({ n, ...row }) => [Number(n) - 1, row]));
    return asked.map((_, index) => found.get(index) ?? null);
  }

  return batched<unknown[], Row | null>(
    (asked) =>
      run(asked).catch((error: DatabaseError) => {
        if (asked.length === 1 || !error.code?.startsWith(DATA_EXCEPTION)) throw error;
        // A value that PostgreSQL refuses must fail only its own caller.
        return asked.map(async (values) => (await run([values]))[0] ?? null);
      }),
    READS,
  );
}

/** Concurrent callers with the same id share one read, which begins after they asked. So nothing is ever stale. */
export function sharedRead<Value>(read: (id: string) => Promise<Value>): (id: string) => Promise<Value> {
  return batched<string, Value>(async (ids) => {
    const reads = new Map([...new Set(ids)].map((id) => [id, read(id)]));
    await Promise.allSettled(reads.values());
    return ids.map((id) => reads.get(id) as Promise<Value>);
  }, READS);
}
