import type { CheckoutResource } from '@/lib/contract/resources';
import { isFinal, isUnresolved } from '@/lib/domain/status';
import { type Attempt, type Intent, isSettled } from './intent';

export interface Connection {
  /** False until saved intents have been read, and again from when the page is put away until it hears news. */
  current: boolean;
  /** Whether the latest poll was answered. */
  reachable: boolean;
}

export type Screen =
  /** Until `ready`, an intent may exist that the page has not seen: Pay is disabled and no failure is shown. */
  | { kind: 'form'; ready: boolean }
  | { kind: 'waiting'; status: 'processing' | 'verifying'; since: number }
  | { kind: 'bank'; attempt: Attempt }
  | { kind: 'result' };

/** Decides what the page shows. A form or a failure needs every known attempt to have an outcome. */
export function screenFor(checkout: CheckoutResource, intent: Intent | null, connection: Connection): Screen {
  const { status } = checkout;
  const pending = intent && !isSettled(intent.attempt, checkout) ? intent : null;
  if (status === 'open' && !pending) return { kind: 'form', ready: connection.current };
  if (status !== 'open' && !isUnresolved(status)) return { kind: 'result' };

  const live = checkout.attempts.find((attempt) => isUnresolved(attempt.status));
  if (status === 'requires_action' && live) return { kind: 'bank', attempt: live };

  const inDoubt = status === 'verifying' || pending?.inDoubt || !connection.reachable;
  const since =
    pending?.startedAt ?? Date.parse((live ?? checkout.attempts.at(-1))?.created_at ?? checkout.server_time);
  return { kind: 'waiting', status: inDoubt ? 'verifying' : 'processing', since };
}

/** A final status never changes, but money that is on its way back has yet to arrive. */
export function awaitsNews({ status, refunds, attempts }: CheckoutResource): boolean {
  return (
    !isFinal(status) ||
    refunds.some((refund) => isUnresolved(refund.status)) ||
    attempts.some(({ late_money }) => late_money && !late_money.returned && !late_money.owed)
  );
}
