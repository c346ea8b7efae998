import { z } from 'zod';
import { email, phone, text } from './requests';

/** Payments that one erasure takes on. */
export const MAX_ERASED = 1_000;

/** Countries share national numbers, so one without its country may be a stranger's. */
const internationalPhone = phone.refine(
  (number) => /^(\+|00)[1-9]/.test(number),
  'Must begin with + or 00 and the country code, such as +966501234567, because countries share national numbers',
);

export const erasureRequest = z
  .strictObject({
    /** An id or a reference. */
    payment: text(100).min(1).optional(),
    email: email.optional(),
    phone: internationalPhone.optional(),
  })
  .refine(
    (given) => Boolean(given.payment) !== Boolean(given.email ?? given.phone),
    'Give either a payment, or an email, a phone or both',
  );

export const erasureResource = z.strictObject({
  /** The ids of the payments that now hold nothing of their customer. */
  erased: z.array(z.string()),
  /** Those that match and are not final yet. They are left as they are. */
  in_progress: z.array(z.string()),
  /** More payments match than one erasure takes on. */
  has_more: z.boolean(),
});

export type ErasureRequest = z.infer<typeof erasureRequest>;
export type ErasureResource = z.infer<typeof erasureResource>;
