import { checkBooks, DAILY_BOOKS_SCHEDULE } from '@/lib/books/daily';
import { DAILY_SETTLEMENT_SCHEDULE, pullSettlements } from '@/lib/books/settlement/daily';
import { followWebhook } from '@/lib/payments/follow-webhook';
import {
  CUSTOMER_MAIL,
  DAILY_BOOKS,
  DAILY_SETTLEMENT,
  MERCHANT_WEBHOOK,
  PROVIDER_WEBHOOK,
  WEBHOOK_RETENTION,
} from '@/lib/store/queues';
import { mailCustomer } from './customer-mail';
import { deliverWebhook } from './deliver-webhook';
import { type Job, job } from './job';
import { eraseOldWebhooks } from './webhook-retention';

/** Every queue's handler, as `job(QUEUE, handler)` or `job(QUEUE, handler, cron)`. Queues are in lib/store/queues.ts. */
export const JOBS: Job[] = [
  job(PROVIDER_WEBHOOK, followWebhook),
  job(WEBHOOK_RETENTION, eraseOldWebhooks, '17 * * * *'),
  job(MERCHANT_WEBHOOK, deliverWebhook),
  job(CUSTOMER_MAIL, mailCustomer),
  job(DAILY_BOOKS, checkBooks, DAILY_BOOKS_SCHEDULE),
  job(DAILY_SETTLEMENT, pullSettlements, DAILY_SETTLEMENT_SCHEDULE),
];
