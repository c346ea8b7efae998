import { type Answer, type Call, type CallKind, isSend } from '@/lib/domain/decision';
import type { Outcome } from '@/lib/domain/outcome';
import { chargeOf, type Operation, operationById, type Payment, refundsOn, totalSucceeded } from '@/lib/domain/payment';
import { describeError } from '@/lib/platform/log';
import type { OperationRequest } from '@/lib/providers/port';
import { openAccountCase } from '@/lib/store/cases';
import type { Account } from './accounts';
import { TIMED_OUT, withDeadline } from './deadline';
import type { Engine } from './engine';

export function requestFor(payment: Payment, operation: Operation): OperationRequest {
  const { source, method, returnUrl, chargeId } = operation;
  const charge = chargeOf(payment, operation);
  return {
    kind: operation.kind,
    operationId: operation.id,
    key: operation.providerKey,
    reference: payment.reference,
    amount: operation.amount,
    currency: payment.currency,
    providerId: operation.providerId,
    charge: source && method && returnUrl ? { source, method, returnUrl, capture: payment.capture } : null,
    actionReleased: operation.actionReleased,
    chargeProviderId: chargeId && charge.providerId,
    createdAt: operation.createdAt,
    description: payment.description,
    chargeAmountTaken: charge.amountTaken,
    refundedBefore: totalSucceeded(refundsOn(payment, charge).filter(({ id }) => id !== operation.id)),
  };
}

async function ask(
  engine: Engine,
  { adapter, traits }: Account,
  payment: Payment,
  operation: Operation,
  kind: CallKind,
): Promise<Outcome> {
  const timeoutMs = isSend(kind) ? operation.sendEndsAt.getTime() - engine.now().getTime() : traits.deadlineMs;
  // Others take a send to be over at its deadline, so a process that stalled past it must not start.
  if (timeoutMs <= 0) return { kind: 'not_sent', reason: 'deadline_passed' };

  const call = adapter[kind]?.bind(adapter);
  if (!call) throw new Error(`The provider's traits promise "${kind}", which its adapter lacks`);
  try {
    return await withDeadline(timeoutMs, TIMED_OUT, (signal) => call(requestFor(payment, operation), signal));
  } catch (error) {
    engine.log.error({ operationId: operation.id, call: kind, error: describeError(error) }, 'adapter threw');
    return { kind: 'unknown', reason: 'adapter_error' };
  }
}

/** One case a day for an account, however many calls it refuses. */
function reportCredentials(engine: Engine, { id, merchantId, provider }: Account): Promise<void> {
  const openedAt = engine.now();
  return openAccountCase(engine.database, {
    merchantId,
    kind: 'credentials',
    subject: `${id} ${openedAt.toISOString().slice(0, 10)}`,
    detail: { provider, account: id },
    owner: engine.caseOwner,
    openedAt,
  });
}

/** Makes one call about a committed operation, with no transaction open. */
export async function callProvider(engine: Engine, payment: Payment, { kind, operationId }: Call): Promise<Answer> {
  const account = await engine.accounts.get(payment.providerAccountId);
  const operation = operationById(payment, operationId);
  const outcome = await account.gate.pass(isSend(kind), () => ask(engine, account, payment, operation, kind));
  engine.metrics.providerCalls.inc({ provider: account.provider, call: kind, outcome: outcome.kind });
  if (outcome.kind === 'rejected' && outcome.reason === 'credentials') {
    await engine.background(reportCredentials(engine, account));
  }
  return { type: 'answer', operationId, revision: operation.revision, call: kind, outcome };
}
