import { useSyncExternalStore } from 'react';

/** Controls that need scripts are disabled until then, so that no press is lost and no secret is sent as a plain form. */
export function useIsHydrated(): boolean {
  return useSyncExternalStore(
    () => () => {},
    () => true,
    () => false,
  );
}
