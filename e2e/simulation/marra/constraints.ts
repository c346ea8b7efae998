import type { Operation, Payment } from '@/lib/domain/payment';

// What the migrations have PostgreSQL enforce within one payment, under the same names.

const ENDED_UNPAID = ['failed', 'canceled', 'expired'];
const UNRESOLVED = ['processing', 'requires_action', 'verifying'];

export function isLive({ status }: Payment): boolean {
  return !ENDED_UNPAID.includes(status);
}

export function breaksUniqueIndex({ operations, booked, cases }: Payment): boolean {
  const names = [
    ...operations.map(({ kind, number }) => `${kind} ${number}`),
    ...operations
      .filter(({ kind, status }) => kind !== 'refund' && status !== 'failed')
      .map(({ chargeId }) => `live on ${chargeId}`),
    ...booked.map(({ cause }) => cause),
    ...cases.map(({ kind, subject }) => `${kind} ${subject}`),
  ];
  return new Set(names).size < names.length;
}

function hold(constraint: string, isMet: boolean): void {
  if (!isMet) throw new Error(`The database refused a change: ${constraint}`);
}

function isWithinCharge({ operations }: Payment, { chargeId }: Operation): boolean {
  const reserved = operations
    .filter((other) => other.kind === 'refund' && other.chargeId === chargeId && other.status !== 'failed')
    .reduce((sum, { amount }) => sum + amount, 0);
  return reserved <= (operations.find(({ id }) => id === chargeId)?.amountTaken ?? 0);
}

export function checkConstraints(after: Payment, before?: Payment): void {
  const { amount, amountCaptured, amountRefunded, status } = after;
  hold('amounts_in_order', amount > 0 && amountRefunded >= 0 && amountRefunded <= amountCaptured);
  hold('amounts_in_order', amountCaptured <= amount);
  hold('succeeded_means_captured', (status === 'succeeded') === amountCaptured > 0);
  hold('final_is_final', !before || before.status === status || (isLive(before) && before.status !== 'succeeded'));
  for (const operation of after.operations) {
    const old = before?.operations.find(({ id }) => id === operation.id);
    hold('amount_is_positive', operation.amount > 0 && operation.amountTaken >= 0);
    hold('unresolved_is_scheduled', operation.nextCheckAt !== null || !UNRESOLVED.includes(operation.status));
    hold('failed_is_final', old?.status !== 'failed' || operation.status === 'failed');
    const isNewRefund = !old && operation.kind === 'refund' && operation.status !== 'succeeded';
    hold('refunds_within_charge', !isNewRefund || isWithinCharge(after, operation));
  }
}
