import type { Evidence } from './outcome';
import type { Operation, Payment } from './payment';

/** The ways in which the provider's account of an operation is not the one that we asked for. */
export function mismatchedFields(
  { payment, provider: { account, mode } }: { payment: Payment; provider: Pick<Evidence, 'account' | 'mode'> },
  operation: Operation,
  evidence: Evidence,
): (keyof Evidence)[] {
  const expected: Evidence = { amount: operation.amount, currency: payment.currency, account, mode };
  return (Object.keys(expected) as (keyof Evidence)[]).filter((field) => evidence[field] !== expected[field]);
}
