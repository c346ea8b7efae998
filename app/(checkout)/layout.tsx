import type { Metadata } from 'next';
import type { ReactNode } from 'react';

export const dynamic = 'force-dynamic';

// Left alone, iOS turns the reference into a link that dials it.
export const metadata: Metadata = { robots: { index: false }, formatDetection: { telephone: false } };

/** Each page renders its own `Document`: the language depends on the query, which a layout never sees. */
export default function CheckoutLayout({ children }: { children: ReactNode }): ReactNode {
  return children;
}
