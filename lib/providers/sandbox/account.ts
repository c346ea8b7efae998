import { z } from 'zod';
import { randomHex } from '@/lib/platform/ids';

export const credentialsSchema = z.object({
  secretKey: z.string(),
  /** Where this account's sandbox is, when that is not the installation's own. */
  url: z.url().optional(),
});

/** A key names its account. */
export function accountOf(secretKey: string): string | undefined {
  return /^sk_sandbox_([A-Za-z0-9-]+)_[\w-]+$/.exec(secretKey)?.[1];
}

interface SandboxAccount {
  name: 'sandbox';
  account: string;
  credentials: z.infer<typeof credentialsSchema>;
}

/** The sandbox opens an account when it first sees its key, so nothing is asked of it here. */
export function newSandboxAccount(url?: string): SandboxAccount {
  const account = `acct${randomHex().slice(0, 12)}`;
  return { name: 'sandbox', account, credentials: { secretKey: `sk_sandbox_${account}_${randomHex()}`, url } };
}
