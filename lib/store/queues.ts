import type { Queue } from './jobs';
import type { WebhookJob } from './provider-webhooks';

/** The ids that a dead letter is filed under. Any job's data may carry them. */
export interface JobContext {
  merchantId: string;
  paymentId: string;
}

/** Its jobs are grouped by endpoint. Twenty retries take about three days. */
export const MERCHANT_WEBHOOK: Queue<JobContext & { eventId: string; endpointId: string }> = {
  name: 'merchant-webhook',
  retry: { limit: 20, firstDelaySeconds: 5, maxDelaySeconds: 8 * 3600 },
  timeoutSeconds: 60,
  maxRunning: 2_048,
  maxRunningPerGroup: 64,
};

/** Sixteen retries take a little over a day. */
export const CUSTOMER_MAIL: Queue<JobContext & { eventId: string }> = {
  name: 'customer-mail',
  retry: { limit: 16, firstDelaySeconds: 10, maxDelaySeconds: 4 * 3600 },
  timeoutSeconds: 120,
  maxRunning: 10,
};

/** Its jobs are grouped by provider account. Sixteen retries take about a day. */
export const PROVIDER_WEBHOOK: Queue<WebhookJob> = {
  name: 'provider-webhook',
  retry: { limit: 16, firstDelaySeconds: 5, maxDelaySeconds: 4 * 3600 },
  timeoutSeconds: 300,
  maxRunning: 1_024,
  maxRunningPerGroup: 64,
};

export const WEBHOOK_RETENTION: Queue<object> = {
  name: 'webhook-retention',
  retry: { limit: 3, firstDelaySeconds: 60, maxDelaySeconds: 600 },
  timeoutSeconds: 900,
  maxRunning: 1,
  isExclusive: true,
};

/** Eight retries take some hours, and so are over before the next day's run. */
export const DAILY_BOOKS: Queue<object> = {
  name: 'daily-books',
  retry: { limit: 8, firstDelaySeconds: 60, maxDelaySeconds: 3600 },
  timeoutSeconds: 6 * 3600,
  maxRunning: 1,
  isExclusive: true,
};

export const DAILY_SETTLEMENT: Queue<object> = { ...DAILY_BOOKS, name: 'daily-settlement' };

/** The migrate step installs these. Each has its handler in lib/worker/jobs.ts. */
export const QUEUES: Queue<object>[] = [
  PROVIDER_WEBHOOK,
  WEBHOOK_RETENTION,
  MERCHANT_WEBHOOK,
  CUSTOMER_MAIL,
  DAILY_BOOKS,
  DAILY_SETTLEMENT,
];
