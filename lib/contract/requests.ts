import { z } from 'zod';
import { spellsCardNumber } from '@/lib/domain/card-number';
import { normalizeDigits } from '@/lib/domain/digits';
import { DAY_MS, MINUTE_MS, SECOND_MS } from '@/lib/domain/limits';
import { LOCALES } from '@/lib/domain/locale';
import { CURRENCIES, MAX_AMOUNT } from '@/lib/domain/money';
import { PAYMENT_STATUSES } from '@/lib/domain/status';

// No schema here fills in a default. A key is bound to the validated body, so a default that a
// later release changed would turn an honest replay into a conflict.

export const MAX_BODY_BYTES = 256 * 1024;
export const DEFAULT_PAGE_SIZE = 20;
export const MAX_PAGE_SIZE = 100;
const MAX_ITEMS = 250;
const MAX_METADATA_KEYS = 50;
const EXPIRY_SECONDS = { least: MINUTE_MS / SECOND_MS, most: (30 * DAY_MS) / SECOND_MS };

/** `null` means the same as leaving the field out, as many JSON libraries write it that way. */
function optional<Schema extends z.ZodType>(schema: Schema): z.ZodOptional<z.ZodType<z.output<Schema> | undefined>> {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional() as z.ZodOptional<z.ZodType<z.output<Schema> | undefined>>;
}

/** PostgreSQL can store neither a NUL nor half of a surrogate pair. */
function storable(maxLength: number): z.ZodString {
  return z
    .string()
    .max(maxLength)
    .refine((value) => value.isWellFormed() && !value.includes('\0'), 'Must be Unicode text with no NUL character');
}

const CARD_RULE = 'Must not hold a card number. If it only looks like one, put a letter or a prefix before it';

/** Free text is stored, mailed and sent on, so a card number that strays into it is turned back. */
export function text(maxLength: number): z.ZodString {
  return storable(maxLength).refine((value) => value.length > maxLength || !spellsCardNumber(value), CARD_RULE);
}

const AMOUNT_RULE = `Must be a whole number of minor units from 1 to ${MAX_AMOUNT}: 1050 is 10.50 SAR`;
const amount = z.int(AMOUNT_RULE).min(1, AMOUNT_RULE).max(MAX_AMOUNT, AMOUNT_RULE);

const currency = z.string().trim().toUpperCase().pipe(z.enum(CURRENCIES));

const locale = z.string().trim().toLowerCase().pipe(z.enum(LOCALES));

const MAX_TOKEN_CHARS = 255;
/** A wallet's token carries its own certificates. */
const MAX_WALLET_TOKEN_CHARS = 16_384;

const source = (maxChars: number): z.ZodString =>
  z
    .string()
    .regex(new RegExp(`^[!-~]{1,${maxChars}}$`), 'Must be a token from the provider')
    .refine(
      (value) => !/^[\d-]+$/.test(value) && !spellsCardNumber(value),
      'Must be a token from the provider, never a card number',
    );

export const email = text(254)
  .overwrite((value) => normalizeDigits(value).trim().toLowerCase())
  .pipe(z.email({ pattern: z.regexes.unicodeEmail }));

export const phone = text(40)
  .overwrite((value) => normalizeDigits(value).replace(/[\s().-]/g, ''))
  .regex(/^\+?\d{6,15}$/, 'Must be a phone number, such as +966501234567');

const item = z.strictObject({
  name: text(250).min(1),
  quantity: optional(z.int().min(1).max(1_000_000)),
  /** Negative for a discount. */
  unit_amount: z.int().min(-MAX_AMOUNT).max(MAX_AMOUNT),
});

const metadata = z
  .unknown()
  // A record would drop this key without a word.
  .refine((given) => !Object.hasOwn(Object(given), '__proto__'), 'A key may not be __proto__')
  .pipe(z.record(text(40).min(1), text(500)))
  .refine((entries) => Object.keys(entries).length <= MAX_METADATA_KEYS, `At most ${MAX_METADATA_KEYS} keys`);

const orderId = text(255).min(1);

export const webAddress = text(2_000).pipe(z.url({ protocol: /^https?$/, error: 'Must be an http or https address' }));

export const createPaymentRequest = z
  .strictObject({
    amount,
    currency,
    source: optional(source(MAX_TOKEN_CHARS)),
    order_id: optional(orderId),
    description: optional(text(1_000)),
    items: optional(z.array(item).max(MAX_ITEMS)),
    customer: optional(z.strictObject({ email: optional(email), phone: optional(phone) })),
    capture: optional(z.enum(['automatic', 'manual'])),
    return_url: optional(webAddress),
    cancel_url: optional(webAddress),
    locale: optional(locale),
    expires_in: optional(z.int().min(EXPIRY_SECONDS.least).max(EXPIRY_SECONDS.most)),
    metadata: optional(metadata),
  })
  .superRefine(
    (body, context) => {
      if (!body.items?.length) return;
      const total = body.items.reduce((sum, line) => sum + BigInt(line.quantity ?? 1) * BigInt(line.unit_amount), 0n);
      if (total === BigInt(body.amount)) return;
      const message = `They add up to ${total}, not ${body.amount}. List tax, delivery and discounts as items too`;
      context.addIssue({ code: 'custom', path: ['items'], message });
    },
    { when: ({ issues }) => issues.length === 0 },
  );

/** For a capture or a refund. Without an amount it is all that there is, so `null`, which is how JSON writes NaN, is refused. */
export const amountRequest = z.strictObject({ amount: amount.optional() });

/** Where the provider allows one refund, `final` accepts that a partial one gives up the rest. */
export const refundRequest = amountRequest.extend({ final: optional(z.boolean()) });

export const emptyRequest = z.strictObject({});

export const attemptRequest = z.strictObject({
  attempt: z.int().min(1),
  source: source(MAX_WALLET_TOKEN_CHARS),
  method: optional(text(40)),
  not_after: optional(z.iso.datetime({ offset: true })),
  email: optional(email),
  locale: optional(locale),
});

export const resultEmailRequest = z.strictObject({ email, locale: optional(locale) });

/** A number in an address, where an empty value or "1e3" is a mistake and not a number. */
export const wholeNumber = z
  .string()
  .regex(/^\d{1,9}$/, 'Must be a whole number')
  .transform(Number);

export const pageSize = wholeNumber.pipe(z.int().min(1).max(MAX_PAGE_SIZE)).optional();

export const CURSOR_RULE = 'Must be a next_cursor from this list';
export const cursorLike = (form: RegExp): z.ZodOptional<z.ZodString> => z.string().regex(form, CURSOR_RULE).optional();

export const listPaymentsQuery = z.strictObject({
  order_id: orderId.optional(),
  idempotency_key: storable(255).optional(),
  status: z.enum(PAYMENT_STATUSES).optional(),
  cursor: cursorLike(/^pay_[0-9a-f]{28}$/),
  limit: pageSize,
});

export const timelineQuery = z.strictObject({
  cursor: cursorLike(/^\d{1,18}$/),
  limit: pageSize,
});

/** Other parameters are let through: browsers and proxies add their own. */
export const pollQuery = z.object({ after_version: wholeNumber.optional() });

export type CreatePaymentRequest = z.infer<typeof createPaymentRequest>;
export type AttemptRequest = z.infer<typeof attemptRequest>;
