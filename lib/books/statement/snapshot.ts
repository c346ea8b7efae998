import type { Client } from 'pg';
import { MINUTE_MS } from '@/lib/domain/limits';
import type { Database } from '@/lib/store/database';
import { ownClient } from '../connection';

/** An open snapshot holds back vacuuming, so a reader who has stalled loses theirs. */
const IDLE_TIMEOUT_MS = 5 * MINUTE_MS;

/** Sees the database as of one moment, until the caller ends it. */
export async function openSnapshot(database: Database): Promise<Client> {
  const client = ownClient(database);
  try {
    await client.connect();
    await client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
      SET LOCAL idle_in_transaction_session_timeout = ${IDLE_TIMEOUT_MS}`);
    return client;
  } catch (error) {
    await client.end();
    throw error;
  }
}
