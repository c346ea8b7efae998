import { randomUUID } from 'node:crypto';
import { expect } from '@/e2e/browser/fixtures';
import type { Stack } from '@/e2e/support/stack';
import type { PaymentResource } from '@/lib/contract/resources';
import type { Database } from '@/lib/store/database';

export const SALE = { amount: 33_550, currency: 'SAR', source: 'tok_ok' };

/** Asks again under the same key until the provider has answered: on a slow machine the first reply is a 202. */
export async function answeredPayment(stack: Stack, body: object, headers?: Record<string, string>) {
  const request = { key: randomUUID(), body, headers };
  let payment!: PaymentResource;
  await expect(async () => {
    const reply = await stack.api('POST', '/api/v1/payments', request);
    payment = reply.body.payment ?? reply.body;
    expect(['succeeded', 'authorized', 'requires_action', 'failed']).toContain(payment.status);
  }).toPass({ timeout: 60_000 });
  return payment;
}

/** Waits for a worker to open it. */
export async function caseOf({ prisma }: Database, paymentId: string) {
  await expect.poll(() => prisma.case.count({ where: { paymentId } })).toBeGreaterThan(0);
  return prisma.case.findFirstOrThrow({ where: { paymentId } });
}

/** A merchant that no other test adds endpoints to. Gives the headers of its API calls. */
export async function ownMerchant(stack: Stack) {
  const account = randomUUID().slice(0, 8);
  const credentials = { secretKey: `sk_sandbox_${account}_secret` };
  return { authorization: `Bearer ${await stack.addMerchant({ name: 'sandbox', account, credentials })}` };
}
