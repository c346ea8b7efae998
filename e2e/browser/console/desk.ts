import { randomUUID } from 'node:crypto';
import { expect } from '@/e2e/browser/fixtures';
import type { Stack } from '@/e2e/support/stack';
import type { Database } from '@/lib/store/database';

export const SALE = { amount: 33_550, currency: 'SAR', source: 'tok_ok' };

/** Waits for a worker to open it. */
export async function caseOf({ prisma }: Database, paymentId: string) {
  await expect.poll(() => prisma.case.count({ where: { paymentId } })).toBeGreaterThan(0);
  return prisma.case.findFirstOrThrow({ where: { paymentId } });
}

/** A merchant that no other test adds endpoints to. Gives its API. */
export async function ownMerchant(stack: Stack) {
  const account = randomUUID().slice(0, 8);
  const credentials = { secretKey: `sk_sandbox_${account}_secret` };
  const headers = { authorization: `Bearer ${await stack.addMerchant({ name: 'sandbox', account, credentials })}` };
  return async (path: string, body: object) =>
    (await stack.api('POST', `/api/v1/${path}`, { headers, body, key: randomUUID() })).body;
}
