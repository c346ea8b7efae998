import { lateMoneyOf } from '@/lib/domain/late-money';
import type { Locale } from '@/lib/domain/locale';
import { chargeOf, type Operation, operationsOf, type Payment, refundsOf } from '@/lib/domain/payment';
import { isUnresolved } from '@/lib/domain/status';
import { amountText } from '@/lib/i18n/amount-text';
import { consoleTranslator } from '@/lib/i18n/messages/console';

export interface LateMoney {
  attempt: Operation;
  amount: number;
  as: 'taken' | 'held';
  /** `owed` means that giving it back failed, and nothing is under way. */
  state: 'returning' | 'returned' | 'owed';
}

export function lateMoneyOn(payment: Payment): LateMoney[] {
  return operationsOf(payment, 'charge').flatMap((attempt): LateMoney[] => {
    const late = lateMoneyOf(payment, attempt);
    if (!late) return [];
    const unreturned = late.isOwed ? 'owed' : 'returning';
    const as = attempt.amountTaken > 0 ? 'taken' : 'held';
    return [{ attempt, amount: late.amount, as, state: late.isReturned ? 'returned' : unreturned }];
  });
}

export function givesBackLateMoney(payment: Payment, operation: Operation): boolean {
  return operation.kind !== 'charge' && lateMoneyOf(payment, chargeOf(payment, operation)) !== null;
}

function total(operations: Operation[]): number {
  return operations.reduce((sum, { amount }) => sum + amount, 0);
}

/** All that became of the money that a payment's status does not say. */
export function afterwardsSentences(payment: Payment, audience: 'verdict' | 'readOut', locale: Locale): string[] {
  const t = consoleTranslator(locale);
  const refunds = refundsOf(payment);
  const amounts = [
    ['refunded', payment.amountRefunded] as const,
    ['refundPending', total(refunds.filter(({ status }) => isUnresolved(status)))] as const,
    ['refundReturned', total(refunds.filter(({ failureCode }) => failureCode === 'refund_returned'))] as const,
    ['reversed', payment.amountReversed] as const,
    ...payment.disputes.map(({ status, amount }) => [`dispute.${status}`, amount] as const),
    ...lateMoneyOn(payment).map(({ as, state, amount }) => [`late.${as}.${state}`, amount] as const),
  ];
  return amounts
    .filter(([, amount]) => amount > 0)
    .map(([key, amount]) => t(`${audience}.${key}`, { amount: amountText(amount, payment, locale) }));
}
