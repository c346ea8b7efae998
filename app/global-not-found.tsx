import { connection } from 'next/server';
import type { ReactNode } from 'react';
import { Trouble } from '@/lib/ui/trouble';

export default async function GlobalNotFound(): Promise<ReactNode> {
  // A page that was rendered at build time could not carry this request's nonce.
  await connection();
  return <Trouble kind="notFound" />;
}
