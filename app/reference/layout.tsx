import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Document } from '@/lib/ui/document';

export const metadata: Metadata = { title: 'Marra API reference' };

/** In English, as the manual and the API's own messages are. */
export default function ReferenceLayout({ children }: { children: ReactNode }): ReactNode {
  return <Document locale="en">{children}</Document>;
}
