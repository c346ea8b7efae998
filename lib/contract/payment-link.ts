import { z } from 'zod';
import { DAY_MS, MINUTE_MS } from '@/lib/domain/limits';
import { LOCALES } from '@/lib/domain/locale';
import { CURRENCIES } from '@/lib/domain/money';
import { email, text } from './requests';

export const LINK_LIFETIME_MS = { hour: 60 * MINUTE_MS, day: DAY_MS, week: 7 * DAY_MS, month: 30 * DAY_MS };

export type LinkLifetime = keyof typeof LINK_LIFETIME_MS;

export const LINK_LIFETIMES = Object.keys(LINK_LIFETIME_MS) as LinkLifetime[];

/** The console's form, but for the amount, which can be read only once its currency is known. */
export const linkForm = z.object({
  /** The same for every copy of one submission. */
  key: z.string().regex(/^[0-9a-f]{32}$/),
  merchant: text(100),
  currency: z.enum(CURRENCIES),
  description: text(250),
  order: text(255).optional(),
  email: email.optional(),
  language: z.enum(LOCALES).optional(),
  lifetime: z.enum(LINK_LIFETIMES),
});

export type LinkRequest = z.infer<typeof linkForm> & { amount: number };
