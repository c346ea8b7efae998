import type { Pool } from 'pg';
import { batched } from './batched';
import type { Database } from './database';
import type { WebhookDelivery } from './generated/client';
import { type PageOf, pageOf } from './page';
import { packRows, writeRows } from './rows';
import type { Table } from './tables';

/** `abandoned` is a failure with no retry left. */
export type Delivery = WebhookDelivery & { outcome: 'delivered' | 'failed' | 'abandoned' };

const PAGE_SIZE = 20;

const DELIVERIES: Table<Delivery> = {
  name: 'webhook_deliveries',
  fields: {
    id: 'text',
    endpointId: 'text',
    eventId: 'text',
    paymentId: 'text',
    eventType: 'text',
    outcome: 'text',
    statusCode: 'int',
    error: 'text',
    at: 'timestamptz',
    durationMs: 'int',
  },
};
const INSERT = writeRows(DELIVERIES, '$1', 'true');

/** Tries that end together share one insert. */
export function deliveryRecorder(pool: Pool): (delivery: Delivery) => Promise<void> {
  return batched<Delivery, void>(
    async (batch) => {
      await pool.query(INSERT, [packRows(DELIVERIES, batch)]);
      return [];
    },
    { maxSize: 500, maxRunning: 1 },
  );
}

/** Newest first. */
export async function listDeliveries(
  { prisma }: Database,
  endpointId: string,
  after?: string,
): Promise<PageOf<Delivery>> {
  const where = { endpointId, id: { lt: after } };
  const rows = await prisma.webhookDelivery.findMany({ where, orderBy: { id: 'desc' }, take: PAGE_SIZE + 1 });
  return pageOf(rows as Delivery[], PAGE_SIZE);
}

// A payment's `delivered` and `abandoned` rows stay, so whether its shop took a result is known for good.
const DELETE_OLD = `
  DELETE FROM webhook_deliveries WHERE id IN (
    SELECT id FROM webhook_deliveries WHERE (outcome = 'failed' OR payment_id IS NULL) AND at < $1 ORDER BY at LIMIT $2)`;

/** Returns how many it deleted, which is `limit` at most. */
export async function deleteOldDeliveries({ pool }: Database, before: Date, limit: number): Promise<number> {
  return (await pool.query(DELETE_OLD, [before, limit])).rowCount ?? 0;
}
