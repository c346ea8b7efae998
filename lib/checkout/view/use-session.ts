import { useQuery } from '@tanstack/react-query';
import { useCallback, useEffect, useState, useSyncExternalStore } from 'react';
import { markAddress } from '@/lib/checkout/address';
import type { Environment } from '@/lib/checkout/environment';
import { awaitsNews } from '@/lib/checkout/screen';
import { CheckoutSession, type SessionStart, type SessionState } from '@/lib/checkout/session';
import { isFinal } from '@/lib/domain/status';
import { useOwnClient } from '@/lib/ui/use-own-client';

export interface LiveSession {
  session: CheckoutSession;
  state: SessionState;
  checkNow(): void;
}

/** TanStack Query schedules and cancels the polls. What they bring goes to the session, like every other reply. */
function usePolling(session: CheckoutSession, { checkout, intent }: SessionState): () => void {
  const client = useOwnClient();
  const { refetch } = useQuery(
    {
      queryKey: ['checkout'],
      queryFn: ({ signal }) => session.poll(signal).then(() => null),
      initialData: null,
      enabled: awaitsNews(checkout),
      refetchInterval: ({ state }) => state.fetchStatus === 'idle' && session.pollGapMs,
      // A hidden form or receipt gives its connection back: a browser has only six for each host.
      refetchIntervalInBackground: intent !== null || (checkout.status !== 'open' && !isFinal(checkout.status)),
      // A browser's idea of being offline is often wrong. Only an answer counts.
      networkMode: 'always',
      refetchOnWindowFocus: false,
    },
    client,
  );
  return useCallback(() => {
    session.resume();
    // This replaces a poll that is out, whose connection may have died without a word. A receipt may have gained a refund.
    void refetch();
  }, [session, refetch]);
}

/** Runs a session for as long as the page is open, and tells it of everything that happens to the page. */
export function useSession(environment: Environment, start: SessionStart): LiveSession {
  const [session] = useState(() => new CheckoutSession(environment, start));
  const [rendered] = useState(session.state);
  const state = useSyncExternalStore(
    session.subscribe,
    () => session.state,
    () => rendered,
  );
  const checkNow = usePolling(session, state);

  useEffect(() => {
    const unsubscribe = session.subscribe(() => markAddress(session.state.intent?.attempt));
    session.start();
    const listening = new AbortController();
    const options = { signal: listening.signal };
    addEventListener('storage', (event) => event.key === session.saved.key && checkNow(), options);
    addEventListener('online', checkNow, options);
    addEventListener('offline', checkNow, options);
    addEventListener('pagehide', () => session.suspend(), options);
    addEventListener('pageshow', (event) => event.persisted && checkNow(), options);
    document.addEventListener('visibilitychange', () => !document.hidden && checkNow(), options);
    return () => {
      listening.abort();
      unsubscribe();
    };
  }, [session, checkNow]);

  return { session, state, checkNow };
}
