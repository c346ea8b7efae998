import { vi } from 'vitest';
import type { CheckoutResource } from '@/lib/contract/resources';
import type { OperationStatus } from '@/lib/domain/status';
import { browser } from './browser';
import type { Environment, KeyValueStorage } from './environment';
import type { Attempt } from './intent';
import { screenFor } from './screen';
import { CheckoutSession } from './session';

export const SERVER_START = Date.parse('2027-03-01T10:00:00Z');
export const DETAILS = { source: 'tok_1', locale: 'en' } as const;
const DECLINED = { code: 'card_declined', next_step: 'use_another_card', hold_possible: false } as const;

/** A payment whose attempts, numbered from one, stand as given. */
export function checkoutWith(statuses: OperationStatus[], overrides: Partial<CheckoutResource> = {}): CheckoutResource {
  const last = statuses.at(-1);
  const time = new Date(SERVER_START).toISOString();
  return {
    reference: '482173059164',
    status: !last || last === 'failed' ? 'open' : last,
    version: 1 + statuses.reduce((sum, status) => sum + (status === 'processing' ? 1 : 2), 0),
    amount: 1000,
    currency: 'SAR',
    amount_captured: 0,
    amount_refunded: 0,
    failure: last === 'failed' ? DECLINED : null,
    expires_at: time,
    next_attempt: statuses.length + 1,
    attempts: statuses.map(
      (status, index) => ({ id: `op_${index}`, number: index + 1, status, created_at: time }) as Attempt,
    ),
    refunds: [],
    has_email: false,
    server_time: time,
    ...overrides,
  };
}

export function memoryStorage(): KeyValueStorage & { items: Map<string, string> } {
  const items = new Map<string, string>();
  return {
    items,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}

interface Call {
  /** What follows the token in the path. */
  path: string;
  key: string | null;
  body: string | undefined;
  at: number;
  answer(status: number, body?: unknown, headers?: Record<string, string>): Promise<unknown>;
  cut(): Promise<unknown>;
}

interface PageOptions {
  checkout?: CheckoutResource;
  storage?: KeyValueStorage;
  markedAttempt?: number;
  /** Every request fails at once. Otherwise it hangs until the test answers it or its deadline passes. */
  offline?: boolean;
}

/** A started session on Vitest's fake timers, with a network that the test plays by hand. */
export function openPage({ checkout = checkoutWith([]), storage = memoryStorage(), ...options }: PageOptions = {}) {
  const calls: Call[] = [];
  const settle = () => vi.advanceTimersByTimeAsync(0);
  const fetch: Environment['fetch'] = (url, init) =>
    new Promise((resolve, reject) => {
      const call: Call = {
        path: url.replace('/api/checkout/token', ''),
        key: new Headers(init.headers).get('idempotency-key'),
        body: init.body as string | undefined,
        at: Date.now(),
        answer(status, body, headers) {
          resolve({ status, headers: new Headers(headers), json: async () => body ?? JSON.parse('<') } as Response);
          return settle();
        },
        cut() {
          reject(new TypeError('Failed to fetch'));
          return settle();
        },
      };
      calls.push(call);
      init.signal?.addEventListener('abort', () => reject(init.signal?.reason));
      if (options.offline) reject(new TypeError('Failed to fetch'));
    });
  const env = { ...browser, fetch, storage, random: () => 0.5 };
  const session = new CheckoutSession(env, { token: 'token', checkout, markedAttempt: options.markedAttempt ?? null });
  const showing = () => {
    const screen = screenFor(session.state.checkout, session.state.intent, session.state.connection);
    if (screen.kind === 'form') return screen.ready ? 'form' : 'disabled form';
    return screen.kind === 'waiting' ? screen.status : screen.kind;
  };
  const shown = [showing()];
  session.subscribe(() => shown.at(-1) !== showing() && shown.push(showing()));
  session.start();
  const lastCall = () => calls.at(-1) as Call;
  const startPoll = () => {
    void session.poll(new AbortController().signal);
    return lastCall();
  };
  return {
    session,
    calls,
    shown,
    showing,
    lastCall,
    startPoll,
    to: (end: string) => calls.filter(({ path }) => path.endsWith(end)),
  };
}
