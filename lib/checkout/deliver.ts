import { backoffMs } from '@/lib/domain/backoff';
import type { CheckoutApi, Reply } from './api';
import type { Intent } from './intent';
import { MAX_SENDS, MAX_WITHDRAWALS, RESEND_BACKOFF } from './limits';

export interface Courier {
  api: CheckoutApi;
  /** Whether the server has yet to record this intent's number, as far as the page knows. */
  isNeeded(): boolean;
  serverNow(): number;
  random(): number;
  pause(delayMs: number): Promise<void>;
  onReply(reply: Reply): void;
}

function rest(courier: Courier, failures: number, reply?: Reply): Promise<void> {
  const retryAfterMs = reply?.kind === 'silence' ? reply.retryAfterMs : 0;
  return courier.pause(retryAfterMs + backoffMs(RESEND_BACKOFF, failures, courier.random()));
}

async function send({ request, inDoubt }: Intent, courier: Courier): Promise<void> {
  if (!request) return;
  // Another tab may be sending it this instant, and a poll is about to say so.
  if (inDoubt) await rest(courier, 1);
  const notAfter = Date.parse(request.body.not_after);
  for (let sends = 1; sends <= MAX_SENDS && courier.isNeeded() && courier.serverNow() < notAfter; sends++) {
    const reply = await courier.api.attempt(request);
    courier.onReply(reply);
    if (reply.kind !== 'silence') return;
    await rest(courier, sends, reply);
  }
}

async function withdraw({ attempt }: Intent, courier: Courier): Promise<void> {
  for (let tries = 1; tries <= MAX_WITHDRAWALS && courier.isNeeded(); tries++) {
    const reply = await courier.api.command(attempt, 'withdraw');
    courier.onReply(reply);
    if (courier.isNeeded()) await rest(courier, tries, reply);
  }
}

/**
 * Gets the intent's number recorded, one way or the other: the same request while it is fresh, then a
 * withdrawal, after which a copy that is still somewhere in the network can never run.
 */
export async function deliver(intent: Intent, courier: Courier): Promise<void> {
  await send(intent, courier);
  await withdraw(intent, courier);
}
