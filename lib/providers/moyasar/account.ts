import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Mode } from '@/lib/domain/outcome';

const API_ORIGIN = 'https://api.moyasar.com';
const ACCOUNT_NAME_HEX_DIGITS = 16;

export const credentialsSchema = z.strictObject({
  secretKey: z.string(),
  publishableKey: z.string(),
  /** To be turned on once the checkout's domain is registered for Apple Pay in Moyasar's dashboard. */
  applePay: z.boolean().optional(),
  url: z.url().optional(),
});

export type Credentials = z.infer<typeof credentialsSchema>;

export function originOf({ url = API_ORIGIN }: Credentials): string {
  return new URL(url).origin;
}

export function describeKeys(credentials: unknown): { mode: Mode } | null {
  const { secretKey, publishableKey } = credentialsSchema.parse(credentials);
  const world = /^sk_(test|live)_\w+$/.exec(secretKey)?.[1];
  if (!world || /^pk_(test|live)_\w+$/.exec(publishableKey)?.[1] !== world) return null;
  return { mode: modeOf(secretKey) };
}

/** No reply says whether it is a test: the key decides. */
export function modeOf(secretKey: string): Mode {
  return secretKey.startsWith('sk_live_') ? 'live' : 'sandbox';
}

/** Moyasar's API names no account. The publishable key stands for it, as it is no secret. */
export function accountNameOf({ publishableKey }: Credentials): string {
  return `moyasar_${createHash('sha256').update(publishableKey).digest('hex').slice(0, ACCOUNT_NAME_HEX_DIGITS)}`;
}
