'use client';

import type { ReactNode } from 'react';
import { useLivePage, type Watched } from '@/app/_shared/use-live-page';

/** Shows its children while the order cannot be checked. */
export function KeepCurrent({ children, ...watched }: Watched & { children: ReactNode }): ReactNode {
  return useLivePage(watched).unreachable && children;
}
