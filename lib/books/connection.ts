import { Client } from 'pg';
import { HOUR_MS } from '@/lib/domain/limits';
import type { Database } from '@/lib/store/database';

const STATEMENT_TIMEOUT_MS = HOUR_MS;

/** For long work: its temporary tables end with the connection, and payments do not wait for it. */
export function ownClient({ pool, directUrl: connectionString }: Database): Client {
  const { connectionTimeoutMillis } = pool.options;
  const client = new Client({ connectionString, connectionTimeoutMillis, query_timeout: STATEMENT_TIMEOUT_MS });
  // A connection that is lost between two statements fails the next.
  client.on('error', () => {});
  return client;
}

export async function onOwnConnection<Result>(
  database: Database,
  work: (client: Client) => Promise<Result>,
): Promise<Result> {
  const client = ownClient(database);
  try {
    await client.connect();
    return await work(client);
  } finally {
    await client.end();
  }
}
