import type { MovementKind } from './ledger';
import { followUpsOf, isLate, type Operation, operationsOf, type Payment, totalSucceeded } from './payment';
import { isUnresolved } from './status';

function totalBooked({ booked }: Payment, kind: MovementKind): number {
  return booked.reduce((sum, { cause, amount }) => (cause.startsWith(`${kind}:`) ? sum + amount : sum), 0);
}

/**
 * What a reversal or a lost dispute has certainly given back of an attempt's late money. Neither is kept by attempt,
 * so this leaves out all that could be the payment's own, or another late attempt's.
 */
function takenBackOf(payment: Payment, attempt: Operation): number {
  const lost = payment.disputes.reduce((sum, { status, amount }) => (status === 'lost' ? sum + amount : sum), 0);
  const reversed = totalBooked(payment, 'reversal') - payment.amountReversed;
  const ofOthers = operationsOf(payment, 'charge')
    .filter((other) => other.id !== attempt.id && isLate(payment, other))
    .reduce((sum, { amountTaken }) => sum + amountTaken, 0);
  return Math.max(reversed + Math.max(lost - payment.amountDisputed, 0) - ofOthers, 0);
}

/** Money that an attempt took or held after we had said that it did not. It is owed if giving it back has failed. */
export function lateMoneyOf(
  payment: Payment,
  attempt: Operation,
): { amount: number; isReturned: boolean; isOwed: boolean } | null {
  const lateCase = payment.cases.find(({ kind, operationId }) => kind === 'late_money' && operationId === attempt.id);
  if (!lateCase) return null;
  const isTaken = attempt.amountTaken > 0;
  const followUps = followUpsOf(payment, attempt);
  const returned = totalSucceeded(followUps.filter(({ kind }) => kind === (isTaken ? 'refund' : 'void')));
  const amount = isTaken ? attempt.amountTaken : attempt.amount;
  const isReturned = returned + (isTaken ? takenBackOf(payment, attempt) : 0) >= amount;
  return { amount, isReturned, isOwed: !isReturned && !followUps.some(({ status }) => isUnresolved(status)) };
}

interface Owed {
  charge: Operation;
  kind: 'refund' | 'void';
  amount: number;
}

/** The payment's own amounts leave out what the provider took back of late money, and the ledger has both. */
function isLateMoneyWithheld(payment: Payment): boolean {
  const disputed = totalBooked(payment, 'dispute') - totalBooked(payment, 'dispute_return');
  return totalBooked(payment, 'reversal') + disputed > payment.amountReversed + payment.amountDisputed;
}

/** Whoever resolved the failure's case may have repaid the customer in another way. */
function isOnADesk({ cases }: Payment, { id, kind, number, chargeId }: Operation): boolean {
  return cases.some(
    (known) =>
      !known.resolvedAt &&
      (kind === 'refund'
        ? known.kind === 'failed_refund' && known.operationId === id
        : known.subject === `${chargeId} void ${number}`),
  );
}

/** The first late money that could not be given back, and that the customer cannot have had by another road. */
export function owedLateMoney(payment: Payment): Owed | undefined {
  if (isLateMoneyWithheld(payment)) return undefined;
  return operationsOf(payment, 'charge').flatMap((charge): Owed[] => {
    const late = lateMoneyOf(payment, charge);
    const kind = charge.amountTaken > 0 ? 'refund' : 'void';
    const tries = followUpsOf(payment, charge).filter((followUp) => followUp.kind === kind);
    const failed = tries.findLast(({ status }) => status === 'failed');
    if (!late?.isOwed || !failed || !isOnADesk(payment, failed)) return [];
    return [{ charge, kind, amount: late.amount - totalSucceeded(tries) }];
  })[0];
}
