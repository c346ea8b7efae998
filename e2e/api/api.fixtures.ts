import { randomUUID } from 'node:crypto';
import { afterEach, beforeAll, onTestFinished } from 'vitest';
import type { ApiOptions } from '@/e2e/support/http';
import { type Stack, type StackOptions, startStack } from '@/e2e/support/stack';
import type { PaymentResource } from '@/lib/contract/resources';

export const ORDER = { amount: 18_600, currency: 'SAR' };

/** One stack for the file's tests, ready by the time that they run. */
export function stackForFile(options?: StackOptions) {
  const stack = {} as Stack;
  beforeAll(async () => Object.assign(stack, await startStack(options)).stop);
  afterEach(() => stack.providerProxy.reset());

  const post = (path: string, body?: unknown, rest: ApiOptions & { url?: string } = {}) =>
    stack.api('POST', path, { body, key: randomUUID(), ...rest });
  return {
    stack,
    post,
    /** Until the test ends. A worker looks up any call that is slow, and may be first to record its outcome. */
    async stopWorker() {
      await stack.worker.stop();
      onTestFinished(stack.worker.restart);
    },
    create: (body: object = {}, rest?: ApiOptions & { url?: string }) =>
      post('/api/v1/payments', { ...ORDER, ...body }, rest),
    fetchPayment: async ({ id }: PaymentResource): Promise<PaymentResource> =>
      (await stack.api('GET', `/api/v1/payments/${id}`)).body,
    /** What really moved, as `[kind, amount]`. */
    moved: async ({ reference }: PaymentResource) =>
      (await stack.movements(reference)).map(({ kind, amount }) => [kind, amount]),
  };
}

export function checkoutPath({ checkout_url }: PaymentResource): string {
  return new URL(checkout_url).pathname.replace('/pay/', '/api/checkout/');
}

export function times<Item>(count: number, make: (index: number) => Promise<Item>): Promise<Item[]> {
  return Promise.all(Array.from({ length: count }, (_, index) => make(index)));
}
