import { QueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';

/** A query client for one component, in place of a provider. */
export function useOwnClient(): QueryClient {
  const [client] = useState(() => new QueryClient());
  // Only a mounted client hears of the tab being shown again, which a retry that fell due while it was hidden waits for.
  useEffect(() => {
    client.mount();
    return () => client.unmount();
  }, [client]);
  return client;
}
