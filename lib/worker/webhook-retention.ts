import { DAY_MS } from '@/lib/domain/limits';
import { after } from '@/lib/domain/schedule';
import type { Engine } from '@/lib/payments/engine';
import { settings } from '@/lib/platform/settings';
import type { JobTry } from '@/lib/store/jobs';
import { eraseWebhookBodies } from '@/lib/store/provider-webhooks';
import { deleteOldDeliveries } from '@/lib/store/webhook-deliveries';

const BATCH_ROWS = 1_000;

/**
 * Erases the text of old provider webhooks, and old failed tries at merchants' ones.
 * What is left when its time is up falls to the next run.
 */
export async function eraseOldWebhooks(engine: Engine, _data: object, { signal }: JobTry): Promise<void> {
  const before = after(engine.now(), -settings().webhookRetentionDays * DAY_MS);
  for (const erase of [eraseWebhookBodies, deleteOldDeliveries]) {
    while (!signal.aborted && (await erase(engine.database, before, BATCH_ROWS)) === BATCH_ROWS);
  }
}
