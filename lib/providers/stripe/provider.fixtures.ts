import { randomUUID } from 'node:crypto';
import type { OperationRequest } from '@/lib/providers/port';
import { stripeProvider } from './provider';

export const signal = new AbortController().signal;
export const ALL_TIME = { from: new Date(0), to: new Date('2999-01-01') };

export function connect(credentials: Record<string, unknown>) {
  return stripeProvider.connect({ account: 'acct_ours', mode: 'sandbox', credentials });
}

export function chargeRequest(): OperationRequest {
  return {
    kind: 'charge',
    operationId: `op_${randomUUID().replaceAll('-', '')}`,
    key: randomUUID(),
    reference: '123456789012',
    amount: 10_000,
    currency: 'USD',
    providerId: null,
    charge: { source: 'pm_card_visa', method: 'card', capture: 'automatic', returnUrl: 'http://127.0.0.1/return' },
    actionReleased: false,
    chargeProviderId: null,
    createdAt: new Date(),
    description: null,
    chargeAmountTaken: 0,
    refundedBefore: 0,
  };
}

/** A charge as it is once its PaymentIntent's id is committed. */
export async function prepared(adapter: ReturnType<typeof connect>, request = chargeRequest()) {
  const outcome = await adapter.prepare?.(request, signal);
  if (outcome?.kind !== 'prepared') throw new Error(`Not prepared: ${JSON.stringify(outcome)}`);
  return { ...request, providerId: outcome.providerId };
}
