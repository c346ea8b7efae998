import type { Refusal } from '@/lib/domain/decision';
import { DECLINES } from '@/lib/domain/failure';
import { sqlList } from '../sql-list';

/** Counted on the day that the payment was created, however much later it ends. */
export const PAYMENT_METRICS = ['created', 'paid', 'failed', 'closed'] as const;
/** Counted on the day that they happen, as the rest are. */
export const DUPLICATE_METRICS = ['replayed', 'refused', 'resent'] as const;
/** The upper ends of the bands that a spell of verifying is counted in. One more band has no end. */
export const VERIFYING_BANDS_SECONDS = [1, 5, 30, 300, 1_800] as const;

export type Metric =
  | (typeof PAYMENT_METRICS)[number]
  | (typeof DUPLICATE_METRICS)[number]
  | 'answered'
  | 'unanswered'
  | `verified_${number}`;

const SECOND_PAYMENTS: Refusal[] = ['order_already_has_payment', 'attempt_not_available'];

const STATUS_CHANGES = `events WHERE payment_id = e.payment_id AND type = 'payment.status_changed'`;

/** What the event `e` counts towards, or null. It reads the event alone, so it can pick those worth a closer look. */
export const METRIC_OF_EVENT = `CASE e.type
  WHEN 'payment.created' THEN 'created'
  WHEN 'payment.status_changed' THEN CASE e.detail ->> 'to'
    WHEN 'succeeded' THEN 'paid' WHEN 'failed' THEN 'failed' WHEN 'canceled' THEN 'closed' WHEN 'expired' THEN 'closed' END
  WHEN 'request.replayed' THEN 'replayed'
  WHEN 'request.refused' THEN CASE WHEN e.detail ->> 'code' IN ${sqlList(SECOND_PAYMENTS)} THEN 'refused' END
  WHEN 'operation.resent' THEN 'resent'
  WHEN 'operation.succeeded' THEN 'answered'
  WHEN 'operation.authorized' THEN 'answered'
  WHEN 'operation.action_required' THEN 'answered'
  WHEN 'operation.queued' THEN 'unanswered'
  WHEN 'operation.failed' THEN CASE
    WHEN e.detail ->> 'code' IN ${sqlList(DECLINES)} THEN 'answered'
    WHEN e.detail ->> 'code' = 'provider_unavailable' THEN 'unanswered' END
  WHEN 'operation.answered' THEN CASE
    WHEN e.detail ->> 'outcome' IN ('absent', 'in_progress') THEN 'answered'
    WHEN e.detail ->> 'outcome' = 'unknown' OR e.detail ->> 'reason' = 'credentials' THEN 'unanswered'
    WHEN e.detail ->> 'outcome' = 'not_sent' AND e.detail ->> 'kind' <> 'charge' THEN 'unanswered' END
  END`;

export const ENDS_VERIFYING = `e.type = 'payment.status_changed' AND e.detail ->> 'from' = 'verifying'`;

/** What else `e`, an event of the payment `p`, counts towards. A payment that is blocked at birth changes no status. */
export const SECOND_METRIC = `CASE
  WHEN ${ENDS_VERIFYING} THEN 'verified_' || width_bucket(
    extract(epoch FROM e.at - (SELECT at FROM ${STATUS_CHANGES} AND id < e.id ORDER BY id DESC LIMIT 1)),
    ARRAY[${VERIFYING_BANDS_SECONDS}]::numeric[])
  WHEN e.type = 'payment.created' AND p.status = 'failed' AND (SELECT count(*) FROM ${STATUS_CHANGES}) = 0 THEN 'failed'
  END`;
