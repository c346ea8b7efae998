import { useQuery } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useEffect } from 'react';
import { useOwnClient } from '@/lib/ui/use-own-client';

const POLL_INTERVAL_MS = 1_500;
const POLL_TIMEOUT_MS = 10_000;

export interface Watched {
  /** Answers `{ version }`. */
  url: string;
  /** The one that the page was rendered from. Zero if it could not be read. */
  version: number;
}

async function fetchVersion(url: string): Promise<number | null> {
  const response = await fetch(url, { signal: AbortSignal.timeout(POLL_TIMEOUT_MS) });
  if (response.status >= 500) throw new Error(`The poll was answered with ${response.status}`);
  // A refusal, such as a session that has ended, counts as a change: the page knows what to do about it.
  return response.ok ? (await response.json()).version : null;
}

/**
 * Renders the page afresh whenever its payment moves on. It asks for the version first, because
 * a refresh that fails would swap the last known state for the browser's error page.
 */
export function useLivePage({ url, version }: Watched, enabled = true): { unreachable: boolean } {
  const router = useRouter();
  const client = useOwnClient();
  const { data, dataUpdatedAt, isError } = useQuery(
    {
      queryKey: [url, version],
      queryFn: () => fetchVersion(url),
      enabled,
      refetchInterval: POLL_INTERVAL_MS,
      retry: false,
      networkMode: 'always',
    },
    client,
  );
  const staleAt = data !== undefined && data !== version ? dataUpdatedAt : null;
  useEffect(() => {
    if (staleAt) router.refresh();
  }, [staleAt, router]);
  return { unreachable: isError };
}
