import type { Verdict } from '@/lib/providers/card-form';
import type { CheckoutSession } from './session';

const VERDICTS: Record<string, Verdict> = {
  succeeded: 'approved',
  authorized: 'approved',
  failed: 'failed',
  // Only the page can take the customer to their bank, so there is nothing more to wait for.
  requires_action: 'unknown',
};

/** What the server records for the intent that was just made, or `unknown` once `signal` fires. */
export function awaitVerdict(session: CheckoutSession, signal: AbortSignal): Promise<Verdict> {
  const attempt = session.state.intent?.attempt;
  return new Promise((resolve) => {
    const end = (verdict: Verdict): void => {
      unsubscribe();
      resolve(verdict);
    };
    const unsubscribe = session.subscribe(() => {
      const recorded = session.state.checkout.attempts.find(({ number }) => number === attempt);
      const verdict = recorded && VERDICTS[recorded.status];
      if (verdict) end(verdict);
    });
    signal.addEventListener('abort', () => end('unknown'), { once: true });
  });
}
