import { type Claims, createClaims } from './claims';
import { type Commit, createCommit } from './commit';
import type { Database } from './database';
import { chargeFinder, type FindCharge } from './find-charge';
import { createLoaders, type Loaders } from './load';
import { type MerchantEvent, merchantEventReader } from './merchant-events';
import { type MerchantProfile, readMerchantProfile } from './merchants';
import { createProviderWebhooks, type ProviderWebhooks } from './provider-webhooks';
import { sharedRead } from './shared-query';
import { type Delivery, deliveryRecorder } from './webhook-deliveries';

/** All that the payment path asks of the database. */
export interface Store extends Loaders, Claims, ProviderWebhooks {
  commit: Commit;
  findCharge: FindCharge;
  readMerchantEvent(id: string): Promise<MerchantEvent>;
  readMerchantProfile(id: string): Promise<MerchantProfile>;
  recordDelivery(delivery: Delivery): Promise<void>;
  versionsOf(paymentIds: string[]): Promise<{ id: string; version: number }[]>;
}

export function createStore(database: Database): Store {
  const { pool } = database;
  return {
    ...createLoaders(database),
    ...createClaims(pool),
    ...createProviderWebhooks(database),
    commit: createCommit(pool),
    findCharge: chargeFinder(database),
    readMerchantEvent: merchantEventReader(database),
    readMerchantProfile: sharedRead((id) => readMerchantProfile(database, id)),
    recordDelivery: deliveryRecorder(pool),
    versionsOf: async (ids) => (await pool.query('SELECT id, version FROM payments WHERE id = ANY ($1)', [ids])).rows,
  };
}
