import type { MoveIntent, MoveKind, MoveOffer, MoveProblem, MoveReply } from '@/lib/contract/console-moves';
import type { Action } from '@/lib/domain/decision';
import { owedLateMoney } from '@/lib/domain/late-money';
import { heldCharge, type Payment, refundableAmount, refundsOf } from '@/lib/domain/payment';
import { isUnresolved } from '@/lib/domain/status';
import { decideNow } from '@/lib/payments/change';
import type { Engine } from '@/lib/payments/engine';
import type { ActionNote } from './action-notes';
import { byOperator, onceAsOperator } from './operator-request';
import type { Operator } from './sessions';
import { readReason } from './written';

const LOGGED_AS = {
  refund: 'payment.refunded',
  capture: 'payment.captured',
  cancel: 'payment.canceled',
  give_back: 'payment.given_back',
} as const;

function actionOf(kind: MoveKind, amount: number | null): Action {
  if (kind === 'cancel' || kind === 'give_back') return { type: kind };
  // Where the provider allows one refund, the operator was told so before they confirmed.
  return kind === 'refund' ? { type: 'refund', amount, isFinal: true } : { type: 'capture', amount };
}

async function problemWith(engine: Engine, payment: Payment, action: Action): Promise<MoveProblem | null> {
  // The API allows this, but a person who asks again while a refund is in doubt most likely means the same one.
  const isInDoubt = refundsOf(payment).some(({ status, providerId }) => isUnresolved(status) && !providerId);
  if (action.type === 'refund' && isInDoubt) return 'refund_in_progress';
  const { refusal, changes } = await decideNow(engine, payment, action, byOperator());
  if (refusal === 'amount_too_large' || refusal === 'amount_not_supported' || refusal === 'refund_in_progress') {
    return refusal;
  }
  return refusal || !changes ? 'not_allowed' : null;
}

/** What the rules would allow now, each with the most that it can move. */
export async function offeredMoves(engine: Engine, payment: Payment): Promise<MoveOffer[]> {
  const held = heldCharge(payment)?.amount ?? 0;
  const all: MoveOffer[] = [
    { kind: 'refund', most: refundableAmount(payment) },
    { kind: 'capture', most: held },
    { kind: 'cancel', most: held },
    { kind: 'give_back', most: owedLateMoney(payment)?.amount ?? 0 },
  ];
  const problems = await Promise.all(all.map(({ kind }) => problemWith(engine, payment, actionOf(kind, null))));
  return all.filter((_, index) => !problems[index]);
}

/** A move of money from the console. It is safe to repeat, and a refusal is for good. */
export async function submitMove(
  engine: Engine,
  by: Operator,
  payment: Payment,
  intent: MoveIntent,
): Promise<MoveReply> {
  const { kind, version, amount, withdraw } = intent;
  const reason = readReason(intent.reason);
  if (typeof reason === 'string') return { problem: reason };

  // What the rules refuse at a version they refuse every time, so it needs no key, and leaves it for a correction.
  const action = actionOf(kind, amount);
  const problem = payment.version === version && (await problemWith(engine, payment, action));
  if (problem) return { problem };

  const detail = amount === null ? undefined : { amount, currency: payment.currency };
  const note: ActionNote = () => ({ paymentId: payment.id, kind, author: by.email, body: reason.resolution });
  const request = { version, by, name: kind, terms: [amount], loggedAs: LOGGED_AS[kind], detail, note };
  const recorded = await onceAsOperator(engine, payment, request, withdraw ? { type: 'withdraw_request' } : action);
  if (!recorded) return { problem: withdraw ? 'withdrawn' : 'changed' };
  return { operationId: recorded.operationId, version: recorded.payment.version };
}
