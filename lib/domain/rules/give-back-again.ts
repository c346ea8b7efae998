import type { Draft } from '../draft';
import { owedLateMoney } from '../late-money';
import { MAX_OPERATIONS } from '../limits';
import { operationsOf } from '../payment';
import { startOnCharge } from './steps';

/** Always all that is left, so the provider has no room for it beside an earlier try that ran after all. */
export function giveBackAgain(draft: Draft): void {
  const owed = owedLateMoney(draft.payment);
  if (!owed) return draft.refuse('payment_not_refundable');
  const { charge, kind, amount } = owed;
  if (operationsOf(draft.payment, kind).length >= MAX_OPERATIONS[kind]) return draft.refuse('too_many_operations');
  startOnCharge(draft, kind, charge, amount);
}
