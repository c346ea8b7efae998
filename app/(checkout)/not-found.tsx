import type { ReactNode } from 'react';
import { Trouble } from '@/lib/ui/trouble';

export default function NotFound(): ReactNode {
  return <Trouble kind="notFound" />;
}
