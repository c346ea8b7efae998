'use client';

import type { ReactNode } from 'react';
import { Trouble } from '@/lib/ui/trouble';

export default function GlobalError(): ReactNode {
  return <Trouble kind="error" />;
}
