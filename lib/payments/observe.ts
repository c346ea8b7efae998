import type { Logger } from 'pino';
import type { Changes } from '@/lib/domain/decision';
import type { EventType } from '@/lib/domain/event';
import { SECOND_MS } from '@/lib/domain/limits';
import type { Operation } from '@/lib/domain/payment';
import { describeError } from '@/lib/platform/log';
import type { Metrics } from '@/lib/platform/metrics';
import { redact } from '@/lib/platform/redact';
import type { Commit } from '@/lib/store/commit';
import type { Limits } from './risk/limits';

const RESOLVING: readonly EventType[] = ['operation.succeeded', 'operation.authorized', 'operation.failed'];
const DOUBTS: readonly Operation['lastOutcome'][] = ['unknown', 'absent', 'not_sent', 'mismatched'];

/** Logs and counts each change once it is known to be committed. */
export function observed(commit: Commit, log: Logger, metrics: Metrics, limits: Limits): Commit {
  return async (changes) => {
    const result = await commit(changes);
    if (result === 'committed') {
      log.info(chainOf(changes), 'change');
      count(changes, metrics);
      await countCharges(changes, limits).catch((error: unknown) => {
        log.error({ error: describeError(error) }, 'could not count a charge towards the limits');
      });
    }
    return result;
  };
}

function chainOf({ paymentId, payment, operations, events, transfers }: Changes): object {
  const [first] = events;
  const operation = events.find(({ operationId }) => operationId);
  const key = first?.idempotencyKey ?? operations[0]?.idempotencyKey;
  return {
    requestId: first?.requestId ?? undefined,
    actor: first?.actor,
    // The caller chose it, and may have made it of anything.
    key: key ? redact(key) : undefined,
    paymentId,
    reference: payment?.reference,
    version: payment?.version,
    status: payment?.status,
    operationId: operation?.operationId,
    providerId: operation?.providerId ?? undefined,
    ledgerIds: transfers.length > 0 ? transfers.map(({ id }) => id) : undefined,
    events: events.map(({ type }) => type),
  };
}

/** Here and not in the request, since after 3-D Secure or a lost reply the outcome reaches whoever asks next. */
async function countCharges({ payment, events, operations }: Changes, limits: Limits): Promise<void> {
  for (const charge of operations) {
    const isResolved = events.some(({ type, operationId }) => operationId === charge.id && RESOLVING.includes(type));
    if (!payment || charge.kind !== 'charge' || !isResolved) continue;
    const counting = limits.ofMerchant(payment.merchantId).count(charge);
    await (charge.addressHash ? Promise.all([counting, limits.ofAddress(charge.addressHash).count(charge)]) : counting);
  }
}

function count({ events, operations }: Changes, metrics: Metrics): void {
  for (const { type, operationId, at, detail } of events) {
    if (type === 'request.replayed') metrics.replays.inc();
    const operation = RESOLVING.includes(type) && operations.find(({ id }) => id === operationId);
    // A refund that comes back was resolved once already.
    if (!operation || operation.sends === 0 || operation.failureCode === 'refund_returned') continue;

    const { kind, lastOutcome, createdAt } = operation;
    const wasUnknown = lastOutcome ? DOUBTS.includes(lastOutcome) : detail.call === 'lookup';
    const seconds = (at.getTime() - createdAt.getTime()) / SECOND_MS;
    metrics.resolutions.observe({ kind, was_unknown: String(wasUnknown) }, seconds);
  }
}
