import { expect } from 'vitest';
import { OVERDUE_MS } from '@/lib/domain/limits';
import type { Payment } from '@/lib/domain/payment';
import { isUnresolved } from '@/lib/domain/status';
import type { TestEngine } from '@/lib/payments/engine.fixtures';
import { createOperator } from './operators';

const PATIENCE = { timeout: 30_000 };

/** For a call that only records who made it. */
export const named = (email: string) => ({ id: `opr_${email}`, email, name: email, role: 'finance' as const });

export async function financeOperator({ engine }: TestEngine) {
  const profile = { email: 'finance@shop.example', name: 'Finance', role: 'finance' } as const;
  return { ...profile, id: await createOperator({ ...profile, password: 'twelve characters' }, engine.database) };
}

/** The payment once nothing of it is unresolved. */
export async function settled(marra: TestEngine, payment: Payment) {
  const isSettled = async () => {
    await marra.workAfter(1_000);
    return !(await marra.load(payment)).operations.some(({ status }) => isUnresolved(status));
  };
  await expect.poll(isSettled, PATIENCE).toBe(true);
  return marra.load(payment);
}

/** Its newest operation, once that has a case and no send in flight. */
export async function inDoubt(marra: TestEngine, payment: Payment) {
  await marra.workAfter(OVERDUE_MS);
  const { operations, cases } = await marra.load(payment);
  const operationId = operations.findLast(({ status }) => isUnresolved(status))?.id ?? '';
  expect(cases.map((open) => open.operationId)).toContain(operationId);
  return { paymentId: payment.id, operationId };
}
