import { randomUUID } from 'node:crypto';
import type { OperationRequest } from '@/lib/providers/port';
import { newSandboxAccount } from './account';
import { sandboxProvider } from './provider';

export function chargeRequest(source = 'tok_ok', capture: 'automatic' | 'manual' = 'automatic'): OperationRequest {
  return {
    kind: 'charge',
    operationId: randomUUID(),
    key: `${randomUUID()}+/=`,
    reference: randomUUID(),
    amount: 18_600,
    currency: 'KWD',
    providerId: null,
    charge: { source, method: 'card', capture, returnUrl: 'https://pay.example/return/1' },
    actionReleased: false,
    chargeProviderId: null,
    createdAt: new Date(),
    description: null,
    chargeAmountTaken: 0,
    refundedBefore: 0,
  };
}

/** The adapter of a new account, whose calls have no deadline unless they are given one. */
export function adapterAt(url: string, account = newSandboxAccount(url)) {
  const adapter = sandboxProvider.connect({ ...account, mode: 'sandbox' });
  const call =
    (name: 'send' | 'lookup' | 'close') =>
    (request: OperationRequest, signal = new AbortController().signal) =>
      adapter[name](request, signal);
  const send = call('send');

  /** A request of any kind that is ready to succeed, with the charge that it needs already made. */
  async function requestOf(kind: OperationRequest['kind']): Promise<OperationRequest> {
    const charge = chargeRequest('tok_ok', kind === 'capture' || kind === 'void' ? 'manual' : 'automatic');
    if (kind === 'charge') return charge;
    const { providerId } = await send(charge);
    return { ...charge, kind, key: randomUUID(), charge: null, chargeProviderId: providerId };
  }

  return { account, send, lookup: call('lookup'), close: call('close'), requestOf };
}
