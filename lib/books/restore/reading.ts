import type { Action, Answer, Call, Cause, Decision } from '@/lib/domain/decision';
import { operationById, type Payment } from '@/lib/domain/payment';
import { isUnresolved } from '@/lib/domain/status';
import { callProvider } from '@/lib/payments/call-provider';
import { change } from '@/lib/payments/change';
import type { Engine } from '@/lib/payments/engine';
import { readPatiently } from '../pages';

// The engine's own rules, with two differences: nothing is sent, and the provider's silence is an error.

export const RECOVERY: Cause = { actor: 'operator', requestId: null };

export async function ask(engine: Engine, payment: Payment, call: Call): Promise<Answer> {
  return readPatiently(await engine.accounts.get(payment.providerAccountId), async () => {
    const answer = await callProvider(engine, payment, call);
    const { outcome } = answer;
    if ('reason' in outcome) throw new Error(`No answer about ${payment.reference} (${outcome.reason})`);
    return answer;
  });
}

/** Gives the payment as it then stands. What the rules want sent or closed is left to a worker, after the pause. */
export async function changeAndRead(engine: Engine, payment: Payment, action: Action): Promise<Payment> {
  const hold = action.type === 'answer' && forgottenHold(payment, action);
  if (hold) return lookUp(engine, await changeAndRead(engine, payment, hold), hold.operationId);

  const decision: Decision = await change(engine, payment, action, RECOVERY);
  let latest = decision.payment;
  for (const { kind, operationId } of decision.calls) {
    if (kind === 'close' || kind === 'prepare') continue;
    // A send may have been made once already, in the time that is forgotten.
    const answer = await ask(engine, latest, { kind: kind === 'send' ? 'lookup' : kind, operationId });
    latest = await changeAndRead(engine, latest, answer);
  }
  return latest;
}

export async function lookUp(engine: Engine, payment: Payment, operationId: string): Promise<Payment> {
  return changeAndRead(engine, payment, await ask(engine, payment, { kind: 'lookup', operationId }));
}

/** A manual charge that has taken money was a hold first, and may have been captured for less. */
function forgottenHold(payment: Payment, answer: Answer): Answer | null {
  const { kind, status, closing, amount, lastOutcome } = operationById(payment, answer.operationId);
  const { outcome } = answer;
  const isAwaited = kind === 'charge' && isUnresolved(status) && !closing && lastOutcome !== 'mismatched';
  if (!isAwaited || payment.capture !== 'manual' || outcome.kind !== 'succeeded') return null;
  return { ...answer, outcome: { ...outcome, kind: 'authorized', evidence: { ...outcome.evidence, amount } } };
}
