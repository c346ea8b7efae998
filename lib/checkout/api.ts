import type { ActionResource, CheckoutResource } from '@/lib/contract/resources';
import type { Locale } from '@/lib/domain/locale';
import type { Environment } from './environment';
import type { AttemptRequest } from './intent';
import { LONG_POLL_DEADLINE_MS, MAX_RETRY_AFTER_MS, REQUEST_DEADLINE_MS } from './limits';

const MALFORMED_STATUSES = [400, 413, 415, 422];
const JSON_TYPE = { 'content-type': 'application/json' };

export type Reply =
  /** Whatever its status code: the payment in it says what happened. */
  | { kind: 'answer'; checkout: CheckoutResource; action: ActionResource['action'] }
  /** Sending the same again cannot help. It says nothing about earlier sends. */
  | { kind: 'malformed' }
  /** No reply, a late one, a 429, a 5xx, or a page from something in between. */
  | { kind: 'silence'; retryAfterMs: number };

export interface CheckoutApi {
  /** With `afterVersion`, the server waits for a newer one. */
  read(afterVersion: number | null, signal: AbortSignal): Promise<Reply>;
  attempt(request: AttemptRequest): Promise<Reply>;
  command(attempt: number, name: 'withdraw' | 'action' | 'abandon'): Promise<Reply>;
  cancel(): Promise<Reply>;
  emailResult(body: { email: string; locale: Locale }): Promise<Reply>;
}

// The contract's schema would bring zod into the page. This only tells Marra's replies from anyone else's.
function isCheckout(value: Partial<CheckoutResource> | null, reference: string): value is CheckoutResource {
  return value?.reference === reference && Number.isInteger(value.version) && Array.isArray(value.attempts);
}

async function interpret(response: Response, reference: string): Promise<Reply> {
  const isTemporary = response.status === 429 || response.status >= 500;
  const body = isTemporary ? null : await response.json().catch(() => null);
  const checkout = body?.payment ?? body;
  if (isCheckout(checkout, reference)) return { kind: 'answer', checkout, action: body.action ?? null };
  if (MALFORMED_STATUSES.includes(response.status)) return { kind: 'malformed' };
  const retryAfterSeconds = Number(response.headers.get('retry-after')) || 0;
  return { kind: 'silence', retryAfterMs: Math.min(retryAfterSeconds * 1000, MAX_RETRY_AFTER_MS) };
}

/** The browser's side of `/api/checkout`. No call throws, and each ends by its deadline. */
export function checkoutApi({ fetch, clock }: Environment, token: string, reference: string): CheckoutApi {
  async function call(path: string, init: RequestInit, deadlineMs = REQUEST_DEADLINE_MS): Promise<Reply> {
    const controller = new AbortController();
    const cancelDeadline = clock.after(deadlineMs, () => controller.abort());
    init.signal?.addEventListener('abort', () => controller.abort());
    try {
      // Without `no-store`, a browser queues a request behind another tab's poll of the same address.
      const response = await fetch(`/api/checkout/${token}${path}`, {
        ...init,
        cache: 'no-store',
        signal: controller.signal,
      });
      return await interpret(response, reference);
    } catch {
      return { kind: 'silence', retryAfterMs: 0 };
    } finally {
      cancelDeadline();
    }
  }

  return {
    read: (afterVersion, signal) =>
      afterVersion === null
        ? call('', { signal })
        : call(`?after_version=${afterVersion}`, { signal }, LONG_POLL_DEADLINE_MS),
    attempt: ({ key, body }) =>
      call('/attempts', {
        method: 'POST',
        headers: { ...JSON_TYPE, 'idempotency-key': key },
        body: JSON.stringify(body),
      }),
    command: (attempt, name) => call(`/attempts/${attempt}/${name}`, { method: 'POST' }),
    cancel: () => call('/cancel', { method: 'POST' }),
    emailResult: (body) => call('/email', { method: 'POST', headers: JSON_TYPE, body: JSON.stringify(body) }),
  };
}
