import type { ChargeHints } from '@/lib/providers/port';
import type { Database } from './database';
import { insertJobs } from './jobs';
import { PROVIDER_WEBHOOK } from './queues';
import { sharedQuery } from './shared-query';

export interface WebhookId {
  providerAccountId: string;
  eventId: string;
}

export interface WebhookJob extends WebhookId {
  merchantId: string;
  type: string;
  charge: ChargeHints;
  saysOnlyPaid?: boolean;
  /** Of the request that brought it. */
  requestId: string;
}

export interface WebhookRow extends WebhookId {
  type: string;
  body: string;
  receivedAt: Date;
  /** Given if it is matched already. */
  paymentId?: string;
}

export interface ProviderWebhooks {
  /** Stores an event together with its job, if it needs one. A repeat stores nothing, and gives false. */
  storeWebhook(row: WebhookRow, job: WebhookJob | null): Promise<boolean>;
  isWebhookMatched(webhook: WebhookId): Promise<boolean>;
  matchWebhook(webhook: WebhookId, paymentId: string): Promise<void>;
}

// Rows are written in the order of their keys, so two batches with the same events cannot wait for each other.
const STORE = `
  WITH given AS (
    SELECT DISTINCT ON (provider_account_id, event_id) *
    FROM unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::timestamptz[], $6::text[], $7::jsonb[])
      WITH ORDINALITY AS given (provider_account_id, event_id, type, body, received_at, payment_id, job, n)
    ORDER BY provider_account_id, event_id),
  stored AS (
    INSERT INTO provider_webhooks (provider_account_id, event_id, type, body, received_at, payment_id)
    SELECT provider_account_id, event_id, type, body, received_at, payment_id FROM given
    ON CONFLICT DO NOTHING RETURNING provider_account_id, event_id),
  fresh AS (SELECT * FROM given JOIN stored USING (provider_account_id, event_id)),
  enqueued AS (${insertJobs(
    `SELECT gen_random_uuid(), '${PROVIDER_WEBHOOK.name}', job, provider_account_id FROM fresh WHERE job IS NOT NULL`,
  )})
  SELECT n FROM fresh`;

const IS_MATCHED = `
  SELECT n FROM unnest($1::text[], $2::text[]) WITH ORDINALITY AS asked (provider_account_id, event_id, n)
  JOIN provider_webhooks USING (provider_account_id, event_id) WHERE payment_id IS NOT NULL`;

const MATCH = `
  UPDATE provider_webhooks w SET payment_id = asked.payment_id
  FROM unnest($1::text[], $2::text[], $3::text[]) AS asked (provider_account_id, event_id, payment_id)
  WHERE (w.provider_account_id, w.event_id) = (asked.provider_account_id, asked.event_id)`;

export function createProviderWebhooks(database: Database): ProviderWebhooks {
  const store = sharedQuery(database, STORE);
  const findMatched = sharedQuery(database, IS_MATCHED);
  const match = sharedQuery(database, MATCH);
  return {
    storeWebhook: async ({ providerAccountId, eventId, type, body, receivedAt, paymentId }, job) =>
      (await store([providerAccountId, eventId, type, body, receivedAt, paymentId, job])) !== null,
    isWebhookMatched: async ({ providerAccountId, eventId }) =>
      (await findMatched([providerAccountId, eventId])) !== null,
    async matchWebhook({ providerAccountId, eventId }, paymentId): Promise<void> {
      await match([providerAccountId, eventId, paymentId]);
    },
  };
}

const ERASE = `
  UPDATE provider_webhooks SET body = NULL WHERE (provider_account_id, event_id) IN (
    SELECT provider_account_id, event_id FROM provider_webhooks
    WHERE body IS NOT NULL AND received_at < $1 ORDER BY received_at LIMIT $2)`;

/** Returns how many it erased, which is `limit` at most. */
export async function eraseWebhookBodies({ pool }: Database, before: Date, limit: number): Promise<number> {
  return (await pool.query(ERASE, [before, limit])).rowCount ?? 0;
}
