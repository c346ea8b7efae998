import { useEffect, useState } from 'react';
import type { CheckoutSession } from '@/lib/checkout/session';
import { MINUTE_MS } from '@/lib/domain/limits';

const TICK_MS = 1_000;

/** The server's time, ticking. It starts from the last time heard, so that both renders of a page agree. */
export function useServerTime(session: CheckoutSession): number {
  const [now, setNow] = useState(session.state.heardAt);
  useEffect(() => {
    const timer = setInterval(() => setNow(session.serverNow()), TICK_MS);
    return () => clearInterval(timer);
  }, [session]);
  return now;
}

export function minutesUntil(time: string, now: number): number {
  return Math.max(1, Math.ceil((Date.parse(time) - now) / MINUTE_MS));
}
