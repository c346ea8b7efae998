import { z } from 'zod';
import type { Mode } from '@/lib/domain/outcome';

export const credentialsSchema = z.strictObject({
  /** A secret key, or a restricted one. */
  secretKey: z.string(),
  publishableKey: z.string(),
  /** The origin of a stand-in for Stripe's API. */
  url: z.url().optional(),
});

export type Credentials = z.infer<typeof credentialsSchema>;

export function describeKeys(credentials: unknown): { mode: Mode } | null {
  const { secretKey, publishableKey } = credentialsSchema.parse(credentials);
  const secretMode = /^[sr]k_(test|live)_\w+$/.exec(secretKey)?.[1];
  const publishableMode = /^pk_(test|live)_\w+$/.exec(publishableKey)?.[1];
  return secretMode && secretMode === publishableMode ? { mode: modeOf(secretMode === 'live') } : null;
}

export function modeOf(livemode: boolean): Mode {
  return livemode ? 'live' : 'sandbox';
}
