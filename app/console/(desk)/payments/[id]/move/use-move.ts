import { useMutation } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useEffect } from 'react';
import type { MoveIntent, MoveReply } from '@/lib/contract/console-moves';
import { MINUTE_MS, SECOND_MS } from '@/lib/domain/limits';
import { useOwnClient } from '@/lib/ui/use-own-client';

/** Longer than the server waits for the provider. */
const REPLY_TIMEOUT_MS = 15 * SECOND_MS;
/** After this, nobody may be watching any more, so the intent is withdrawn and not run. */
const FRESH_MS = 2 * MINUTE_MS;
const MAX_RESENDS = 20;
const RESEND_GAP_MS = { first: 500, most: 15 * SECOND_MS };

interface Confirmed extends Omit<MoveIntent, 'withdraw'> {
  confirmedAtMs: number;
}

export interface Move {
  /** The latest, until it is dismissed. */
  intent: Confirmed | undefined;
  reply: MoveReply | undefined;
  /** Null once Marra has answered. `stopped` has used up its resends. */
  waiting: 'sending' | 'unanswered' | 'stopped' | null;
  send(intent: Confirmed): void;
  dismiss(): void;
}

/** Anything but a 200 says nothing of the intent: an earlier copy of it may have run. */
async function post(url: string, { confirmedAtMs, ...intent }: Confirmed): Promise<MoveReply> {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ ...intent, withdraw: Date.now() - confirmedAtMs > FRESH_MS }),
    signal: AbortSignal.timeout(REPLY_TIMEOUT_MS),
  });
  if (!response.ok) throw new Error(`The request was answered with ${response.status}`);
  return response.json();
}

/**
 * Sends one intent until Marra answers it. It is saved first, so that a reload, or coming back to the page, goes on
 * verifying it. That no copy can run twice is the server's doing, and does not rest on this.
 */
export function useMove(url: string): Move {
  const router = useRouter();
  const client = useOwnClient();
  const { mutate, reset, variables, data, isPending, isError, failureCount } = useMutation(
    {
      mutationFn: (intent: Confirmed) => post(url, intent),
      retry: MAX_RESENDS,
      retryDelay: (failures) =>
        Math.min(RESEND_GAP_MS.first * 2 ** failures, RESEND_GAP_MS.most) * (0.5 + Math.random() / 2),
      networkMode: 'always',
    },
    client,
  );
  useEffect(() => {
    const saved = sessionStorage.getItem(url);
    if (saved) mutate(JSON.parse(saved));
  }, [url, mutate]);
  // Only a page that shows the reply forgets the intent. One that was left meanwhile asks again on its return.
  useEffect(() => {
    if (!data) return;
    sessionStorage.removeItem(url);
    router.refresh();
  }, [data, url, router]);

  const unanswered = failureCount > 0 ? 'unanswered' : 'sending';
  return {
    intent: variables,
    reply: data,
    waiting: (isError && 'stopped') || (isPending ? unanswered : null),
    send(intent): void {
      sessionStorage.setItem(url, JSON.stringify(intent));
      mutate(intent);
    },
    dismiss: reset,
  };
}
