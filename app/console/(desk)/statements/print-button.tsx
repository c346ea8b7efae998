'use client';

import type { ReactNode } from 'react';
import button from '@/lib/ui/button.module.css';

export function PrintButton({ children }: { children: string }): ReactNode {
  return (
    <button className={button.secondary} type="button" onClick={() => window.print()}>
      {children}
    </button>
  );
}
